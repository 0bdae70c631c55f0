import Type, { type Static } from "typebox";
import { ARTIFACT_TYPES } from "../../domain/artifact/kinds.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { Count, Fields, PageSize } from "../../domain/schema.ts";
import { Intent, ThreadState } from "../../domain/thread/events.ts";
import { sinceTime } from "../../domain/time.ts";
import { ArtifactReference, artifactSubject } from "../artifact/subject.ts";
import { read } from "../operation.ts";
import type { Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { rankArtifacts, rankPassages } from "./artifacts.ts";
import { compileQuery, type Query } from "./query.ts";
import { type Ranked, WINDOW } from "./rank.ts";
import { rankThreads } from "./threads.ts";
import { ResultView, resultViews } from "./view.ts";

const Input = Fields({
  q: Type.String({
    minLength: 1,
    maxLength: 1000,
    description: 'Words, `"a phrase"`, `a OR b`, `-excluded`.',
  }),
  type: Type.Optional(ResultView.properties.type),
  since: Type.Optional(Type.String()),
  state: Type.Optional(ThreadState),
  intent: Type.Optional(Intent),
  ref: Type.Optional(ArtifactReference),
  artifact_type: Type.Optional(Type.Enum(ARTIFACT_TYPES)),
  archived: Type.Optional(Type.Boolean()),
  include_archived: Type.Optional(Type.Boolean()),
  artifact: Type.Optional(ArtifactReference),
  mode: Type.Optional(Type.Enum(["hybrid", "keyword", "semantic"])),
  limit: PageSize(50, 200),
  offset: Type.Optional(Count),
});
type Input = Static<typeof Input>;

const FILTERS = {
  thread: ["state", "intent", "ref"],
  artifact: ["artifact_type", "archived", "artifact"],
} as const;

/** A filter that only one kind of result can pass leaves out the other kind. */
function kindOf(input: Input): Input["type"] {
  let kind = input.type;
  for (const each of ["thread", "artifact"] as const) {
    const field = FILTERS[each].find((filter) => input[filter]);
    if (field && kind && kind !== each)
      throw invalid(field, `is only for ${each}s, and this search is of ${kind}s`);
    if (field) kind = each;
  }
  return kind;
}

/** Checks the filters, and answers a function that finds what passes them: a list for each kind, newest first. */
async function finder(
  input: Input,
  scope: Scope<AccountCaller>,
): Promise<(query: Query) => Promise<Ranked[]>[]> {
  const { world, caller, now } = scope;
  const kind = kindOf(input);
  const since = sinceTime(input.since, now);
  if (input.artifact) {
    const artifact = await resolve(artifactSubject, input.artifact, scope);
    return (query) => [rankPassages(world, artifact, query)];
  }
  const ref = input.ref && (await resolve(artifactSubject, input.ref, scope)).id;
  return (query) => [
    ...(kind === "thread" ? [] : [rankArtifacts(world, caller.accountId, query, { ...input, since })]),
    ...(kind === "artifact" ? [] : [rankThreads(world, caller.accountId, query, { ...input, since, ref })]),
  ];
}

const search = read({
  name: "search",
  summary: "Search the artifacts and threads that are yours or shared with you, best match first.",
  routes: ["GET /v0/search"],
  access: "account",
  input: Input,
  output: Type.Object({
    total: Count,
    total_capped: Type.Boolean({ description: "More match, but they are older and were not ranked." }),
    mode: Type.Literal("keyword"),
    results: Type.Array(ResultView),
  }),
  async handle(input, scope) {
    const { q, mode, limit = 50, offset = 0 } = input;
    if (mode === "semantic")
      throw refuse("NOT_SUPPORTED", "Riplog searches by keyword, and has no semantic mode.");
    const find = await finder(input, scope);
    const query = await compileQuery(scope.world, q);
    const lists = query ? await Promise.all(find(query)) : [];
    const ranked = lists
      .flatMap((list) => list.slice(0, WINDOW))
      .sort((a, b) => b.rank - a.rank || Date.parse(b.updatedAt) - Date.parse(a.updatedAt));
    return {
      total: ranked.length,
      total_capped: lists.some((list) => list.length > WINDOW),
      mode: "keyword" as const,
      results: query ? await resultViews(ranked.slice(offset, offset + limit), query, scope) : [],
    };
  },
});

export const searchReads = [search];
