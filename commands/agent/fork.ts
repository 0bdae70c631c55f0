import Type from "typebox";
import { forkedAlias, forkedManifest, forkedSlug } from "../../domain/agent/fork.ts";
import { createAgent, type Home } from "../../domain/agent/publish.ts";
import { isReservedSlug } from "../../domain/agent/rules.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { forkVersion } from "../../domain/artifact/fork.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { Fields, Slug } from "../../domain/schema.ts";
import { aliasOf } from "../../readmodels/account/subject.ts";
import { AgentReference, agentOf, agentSubject, callerOrTeam } from "../../readmodels/agent/subject.ts";
import { AgentView, showingAgent } from "../../readmodels/agent/view.ts";
import { currentVersion } from "../../readmodels/artifact/content.ts";
import { TeamReference, teamsWith } from "../../readmodels/team/subject.ts";
import { type Deciding, write } from "../operation.ts";
import { release } from "./publish.ts";

const ScaffoldFile = Type.Object({
  path: Type.String(),
  contentUrl: Type.String(),
  artifactAlias: Type.String(),
});

export const fork = write({
  name: "agent.fork",
  summary: "Make your own unlisted copy of an agent, with copies of its artifacts and none of its memory.",
  routes: ["POST /v0/agents/fork"],
  access: "account",
  input: Fields({
    templateSlug: AgentReference,
    teamSlug: Type.Optional(TeamReference),
    newSlug: Type.Optional(Slug),
  }),
  output: Type.Object({ ...AgentView.properties, scaffoldFiles: Type.Array(ScaffoldFile) }),
  on: { templateSlug: agentSubject },
  async decide({ input, subject: source }, scope) {
    const { world, mint } = scope;
    const owner = await callerOrTeam(input.teamSlug, scope);
    const [team] = await teamsWith(world, owner.teamId ? [owner.teamId] : []);
    const slug =
      input.newSlug ?? forkedSlug(source.slug, team?.slug ?? (await aliasOf(world, owner.ownerId)) ?? "fork");
    if (isReservedSlug(slug)) throw invalid("newSlug", "is reserved");
    if (await agentOf(world, owner, slug))
      throw refuse("AGENT_SLUG_TAKEN", `${team ? "The team has" : "You have"} an agent ${slug} already.`);

    const { home, events } = createAgent(owner, slug, source.id, mint);
    const copies = await copyParts(source, { ...home, slug }, scope);
    const parts = source.parts.flatMap(({ kind, key, alias }) => {
      const copy = copies.get(alias);
      return copy ? [{ kind, key, alias: copy.alias, artifactId: copy.artifactId }] : [];
    });
    const aliases = new Map([...copies].map(([alias, copy]) => [alias, copy.alias]));
    const manifest = forkedManifest(source.manifest, slug, aliases);
    const scaffoldFiles = [...copies.values()].map(({ alias, artifactId, type }) => ({
      path: `mountedagents/${slug}/brain/${alias}.${type === "html" ? "html" : "md"}`,
      contentUrl: `/v0/artifacts/${artifactId}/content`,
      artifactAlias: alias,
    }));
    return {
      events: [
        ...events,
        ...[...copies.values()].flatMap((copy) => copy.events),
        ...(await release(home, { version: 1, parts, manifest }, scope)),
      ],
      answer: async () => ({ ...(await showingAgent(home.id, world)()), scaffoldFiles }),
    };
  },
});

/** A private copy of each artifact, under the alias that the source knows it by. */
async function copyParts(source: Agent, home: Home & { slug: string }, { world, mint }: Deciding) {
  const { ownerId, folderId } = home;
  const teams = await teamsWith(world, home.teamId ? [home.teamId] : []);
  const copies = new Map<string, ReturnType<typeof forkVersion> & { alias: string; type: string }>();
  const isTaken = async (alias: string) =>
    [...copies.values()].some((copy) => copy.alias === alias) || world.one(Artifact, { ownerId, alias });
  for (const part of source.parts) {
    if (copies.has(part.alias)) continue;
    const wanted = forkedAlias(part.alias, source.slug, home.slug);
    let alias = wanted;
    for (let number = 2; await isTaken(alias); number++) alias = `${wanted}-${number}`;
    const version = await currentVersion(world, part.artifactId);
    const draft = { ownerId, folderId, teams, alias, title: alias, visibility: "private" as const };
    copies.set(part.alias, { ...forkVersion(draft, version, mint), alias, type: version.type });
  }
  return copies;
}
