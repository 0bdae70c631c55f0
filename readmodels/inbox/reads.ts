import Type, { type Static } from "typebox";
import type { AccountCaller } from "../../domain/caller.ts";
import { Count, Fields, PageSize } from "../../domain/schema.ts";
import { sinceTime } from "../../domain/time.ts";
import { read } from "../operation.ts";
import type { Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { TeamReference, teamSubject } from "../team/subject.ts";
import { TimedOut, Wait, waitFor } from "../waiting.ts";
import { newsFor } from "../watch/topics.ts";
import { ArtifactEntry, unreadArtifacts } from "./artifacts.ts";
import { accountIn, type Selection } from "./entries.ts";
import { ThreadEntry, unreadThreads } from "./threads.ts";

const Wanted = Fields({
  since: Type.Optional(Type.String()),
  types: Type.Optional(Type.Array(Type.Enum(["threads", "artifacts"]), { minItems: 1 })),
  team: Type.Optional(TeamReference),
  limit: PageSize(50, 200),
});

async function unread(
  { since, types = ["threads", "artifacts"], team, limit = 50 }: Static<typeof Wanted>,
  scope: Scope<AccountCaller>,
) {
  const selection: Selection = {
    account: accountIn(scope.caller.accountId),
    since: sinceTime(since, scope.now),
    teamId: team && (await resolve(teamSubject, team, scope)).id,
    limit,
  };
  const [threads, artifacts] = await Promise.all([
    types.includes("threads") ? unreadThreads(selection, scope) : [],
    types.includes("artifacts") ? unreadArtifacts(selection, scope) : [],
  ]);
  return {
    threads: threads.slice(0, limit),
    artifacts: artifacts.slice(0, limit),
    thread_count: Math.min(threads.length, limit),
    artifact_count: Math.min(artifacts.length, limit),
    threads_capped: threads.length > limit,
    artifacts_capped: artifacts.length > limit,
  };
}

const show = read({
  name: "inbox",
  summary: "Show the threads and artifacts that have something new for you. Reading it changes nothing.",
  routes: ["GET /v0/inbox"],
  access: "account",
  input: Fields({ ...Wanted.properties, wait: Wait }),
  output: Type.Object({
    threads: Type.Array(ThreadEntry),
    artifacts: Type.Array(ArtifactEntry),
    thread_count: Count,
    artifact_count: Count,
    threads_capped: Type.Boolean(),
    artifacts_capped: Type.Boolean(),
    timed_out: TimedOut,
  }),
  async handle({ wait, ...wanted }, scope) {
    if (wait === undefined) return unread(wanted, scope);
    const { result, timedOut } = await waitFor(scope, {
      seconds: wait,
      topics: [newsFor(scope.caller.accountId)],
      look: (renewed) => unread(wanted, renewed),
      ready: (shown) => shown.thread_count + shown.artifact_count > 0,
    });
    return { ...result, timed_out: timedOut };
  },
});

export const inboxReads = [show];
