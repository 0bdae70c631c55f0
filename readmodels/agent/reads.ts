import sql from "sql-template-tag";
import Type from "typebox";
import type { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Count, Fields, PageSize } from "../../domain/schema.ts";
import { ReferenceView, referenceTo } from "../artifact/reference.ts";
import { artifacts } from "../artifact/tables.ts";
import { read } from "../operation.ts";
import { referred } from "../scope.ts";
import { resolve } from "../subject.ts";
import { teamIdsOf } from "../team/subject.ts";
import { adminAgentReads } from "./admin.ts";
import { about, browse } from "./listing.ts";
import { AgentReference, ownAgentSubject } from "./subject.ts";
import { agents } from "./tables.ts";
import { validate } from "./validate.ts";
import { AgentView, agentView } from "./view.ts";

const MAX_DOCUMENTS = 1000;

const list = read({
  name: "agent.list",
  summary: "List your own agents and your teams'.",
  routes: ["GET /v0/agents/mine"],
  access: "account",
  input: Fields({ limit: PageSize(200, 500), offset: Type.Optional(Count) }),
  output: Type.Array(AgentView),
  async handle({ limit = 200, offset = 0 }, { world, caller: { accountId } }) {
    const found = await world.query<Agent>(sql`
      select ${agents.fields} from agents
      where deleted_at is null and archived_at is null
        and (owner_id = ${accountId} and team_id is null or team_id = any(array${teamIdsOf(accountId)}))
      order by slug, id
      limit ${limit} offset ${offset}`);
    return Promise.all(found.map((agent) => agentView(agent, world)));
  },
});

const show = read({
  name: "agent.show",
  summary: "Show an agent that you may edit, with its manifest and how many of its mounts have drifted.",
  routes: ["GET /v0/agents/mine/:agent"],
  access: "account",
  input: Fields({ agent: AgentReference }),
  output: Type.Object({ ...AgentView.properties, mountCount: Count, driftedMountCount: Count }),
  async handle(input, scope) {
    const agent = await resolve(ownAgentSubject, input.agent, scope);
    const [counts] = await scope.world.query<{ all: number; drifted: number }>(sql`
      select count(*) as "all", count(*) filter (where agent_version < ${agent.version}) as drifted
      from mounts where agent_id = ${agent.id}`);
    const view = await agentView(agent, scope.world);
    return { ...view, mountCount: counts?.all ?? 0, driftedMountCount: counts?.drifted ?? 0 };
  },
});

const listArtifacts = read({
  name: "agent.artifacts",
  summary: "List what an agent is made of, its shared memory and the documents attached to it.",
  routes: ["GET /v0/agents/mine/:agent/artifacts"],
  access: "account",
  input: Fields({ agent: AgentReference }),
  output: Type.Array(ReferenceView),
  async handle(input, scope) {
    const { world } = scope;
    const agent = await resolve(ownAgentSubject, input.agent, scope);
    const parts = agent.parts.map(async ({ kind, key, artifactId }) =>
      referenceTo(kind, key, await referred(world, Artifact, artifactId)),
    );
    const held = await world.query<Artifact & { memory: string | null }>(sql`
      select ${artifacts.fields}, memories.slug as memory
      from artifacts
      left join memories on memories.attached_to = artifacts.attached_to and memories.artifact_id = artifacts.id
      where artifacts.attached_to = ${`agent:${agent.id}`}
      order by memory nulls last, artifacts.created_at, artifacts.id
      limit ${MAX_DOCUMENTS}`);
    const others = held
      .filter(({ id }) => !agent.parts.some(({ artifactId }) => artifactId === id))
      .map((each) =>
        referenceTo(each.memory ? "shared-memory" : "attached", each.memory ?? each.title, each),
      );
    return [...(await Promise.all(parts)), ...others];
  },
});

export const agentReads = [validate, list, show, listArtifacts, browse, about, ...adminAgentReads];
