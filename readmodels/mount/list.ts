import sql from "sql-template-tag";
import Type from "typebox";
import type { Mount } from "../../domain/mount/state.ts";
import { Fields, Line, PageSize, Uuid } from "../../domain/schema.ts";
import { read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { teamIdsOf } from "../team/subject.ts";
import { held } from "./subject.ts";
import { mounts } from "./tables.ts";
import { MountView, mountView } from "./view.ts";

/** A condition on `mounts`: each word is in the mount's name, or in how its agent presents itself. */
const describedBy = (query: string) => sql`(
  select bool_and(strpos(lower(concat_ws(' ', mounts.name, mounts.agent_slug, display ->> 'displayName',
    display ->> 'tagline', display ->> 'description', display ->> 'capabilities')), lower(word)) > 0)
  from (select manifest -> 'display' as display from agents where agents.id = mounts.agent_id) as agent,
    unnest(${query.trim().split(/\s+/)}::text[]) as word)`;

export const list = read({
  name: "agent.mounts",
  summary: "List your mounts and your teams', oldest first.",
  routes: ["GET /v0/mounts"],
  access: "account",
  input: Fields({
    query: Type.Optional(Line(200)),
    limit: PageSize(500, 500),
    after: Type.Optional(Uuid),
  }),
  output: Type.Array(MountView),
  async handle({ query, limit = 500, after }, { world, caller: { accountId } }) {
    const found = await world.query<Mount>(sql`
      select ${mounts.fields} from mounts
      where (owner_id = ${accountId} or team_id = any(array${teamIdsOf(accountId)})) and archived_at is null
        ${andIf(after, sql`id > ${after}`)} ${andIf(query, describedBy(query ?? ""))}
      order by id
      limit ${limit}`);
    return Promise.all(found.map(async (mount) => mountView(await held(mount, world))));
  },
});
