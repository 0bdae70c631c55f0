import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Display } from "../../domain/agent/manifest.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { Count, Fields, Line, Nullable, PageSize, Time } from "../../domain/schema.ts";
import { read } from "../operation.ts";
import { publisherOf } from "../publisher/subject.ts";
import { andIf, type World } from "../scope.ts";
import { resolve } from "../subject.ts";
import { AgentReference, agentSubject, fullName, withOwner } from "./subject.ts";
import { agents } from "./tables.ts";

const Text = Nullable(Type.String());

/** What anybody may know of a listed agent. */
const Listing = Type.Object({
  slug: Type.String(),
  name: Type.String(),
  kind: Type.String(),
  display: Display,
  commands: Type.Array(Type.String()),
  publishedVersion: Count,
  isFeatured: Nullable(Type.Integer()),
  publisher: Nullable(Type.Object({ displayName: Type.String(), bio: Text, websiteUrl: Text })),
  updatedAt: Time,
});

async function listingOf(agent: Agent, world: World): Promise<Static<typeof Listing>> {
  const { slug, manifest, updatedAt } = agent;
  const by = agent.listed ? (await publisherOf(world, agent))?.application : undefined;
  return {
    slug,
    name: await fullName(await withOwner(agent, world), world),
    kind: manifest.kind ?? "agent",
    display: manifest.display,
    commands: (manifest.commands ?? []).map(({ name }) => name),
    publishedVersion: agent.version,
    isFeatured: agent.featured,
    publisher: by
      ? { displayName: by.displayName, bio: by.bio ?? null, websiteUrl: by.websiteUrl ?? null }
      : null,
    updatedAt,
  };
}

const WORDS = sql`concat_ws(' ', slug, manifest->'display'->>'displayName', manifest->'display'->>'tagline')`;

export const browse = read({
  name: "agent.browse",
  summary: "List the agents that anybody may load, featured ones first.",
  routes: ["GET /v0/agents"],
  access: "anyone",
  input: Fields({ query: Type.Optional(Line(200)), limit: PageSize(50, 200), offset: Type.Optional(Count) }),
  output: Type.Array(Listing),
  async handle({ query, limit = 50, offset = 0 }, { world }) {
    const found = await world.query<Agent>(sql`
      select ${agents.fields} from agents
      where listed ${andIf(query, sql`strpos(lower(${WORDS}), lower(${query})) > 0`)}
      order by featured desc nulls last, slug, id
      limit ${limit} offset ${offset}`);
    return Promise.all(found.map((agent) => listingOf(agent, world)));
  },
});

export const about = read({
  name: "agent.about",
  summary: "Show an agent's entry in the listing.",
  routes: ["GET /v0/agents/:agent/listing"],
  access: "anyone",
  input: Fields({ agent: AgentReference }),
  output: Listing,
  handle: async ({ agent }, scope) => listingOf(await resolve(agentSubject, agent, scope), scope.world),
});
