import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import type { Agent } from "../../domain/agent/state.ts";
import { Fields, PageSize, Time, Uuid } from "../../domain/schema.ts";
import { read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { resolve } from "../subject.ts";
import { AgentReference, anyAgentSubject } from "./subject.ts";
import { agents } from "./tables.ts";
import { AgentView, agentView } from "./view.ts";

const list = read({
  name: "admin.agent.list",
  summary: "List every agent on the server, oldest first.",
  routes: ["GET /v0/admin/agents"],
  access: "admin",
  input: Fields({ after: Type.Optional(Uuid), limit: PageSize(100, 200) }),
  output: Type.Array(AgentView),
  async handle({ after, limit = 100 }, { world }) {
    const found = await world.query<Agent>(sql`
      select ${agents.fields} from agents
      where deleted_at is null ${andIf(after, sql`id > ${after}`)}
      order by id
      limit ${limit}`);
    return Promise.all(found.map((agent) => agentView(agent, world)));
  },
});

const show = read({
  name: "admin.agent.show",
  summary: "Show any agent.",
  routes: ["GET /v0/admin/agents/:agent"],
  access: "admin",
  input: Fields({ agent: AgentReference }),
  output: AgentView,
  handle: async ({ agent }, scope) => agentView(await resolve(anyAgentSubject, agent, scope), scope.world),
});

const Sitting = Type.Object({ run_id: Uuid, mountId: Uuid, accountId: Type.String(), startedAt: Time });

const sessions = read({
  name: "admin.agent.sessions",
  summary: "List the newest sessions of any agent. `rip audit --run` shows what each did.",
  routes: ["GET /v0/admin/agents/:agent/sessions"],
  access: "admin",
  input: Fields({ agent: AgentReference, limit: PageSize(100, 500) }),
  output: Type.Array(Sitting),
  async handle({ agent, limit = 100 }, scope) {
    const { id } = await resolve(anyAgentSubject, agent, scope);
    return scope.world.query<Static<typeof Sitting>>(sql`
      select run_id, mount_id as "mountId", account_id as "accountId", started_at as "startedAt"
      from sessions
      where agent_id = ${id}
      order by started_at desc
      limit ${limit}`);
  },
});

export const adminAgentReads = [list, show, sessions];
