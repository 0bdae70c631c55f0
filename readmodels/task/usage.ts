import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Count, Fields, Time, Uuid } from "../../domain/schema.ts";
import { pastTime } from "../../domain/time.ts";
import { MountReference } from "../mount/subject.ts";
import { read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { accountsOf, workedBy } from "./grants.ts";
import { mountIdOf } from "./subject.ts";

const Sums = Type.Object({
  tasks: Count,
  runs: Count,
  effects: Count,
  stored_bytes: Type.With(Count, {
    description: "Of task text and the mount's artifacts, added then and still kept.",
  }),
  input_tokens: Type.Number(),
  output_tokens: Type.Number(),
  cost_usd: Type.Number(),
});

const Day = Type.Object({
  day: Type.String({ description: "A date, in UTC." }),
  mount_id: Uuid,
  mount: Type.String(),
  ...Sums.properties,
});

export const usage = read({
  name: "usage",
  summary:
    "Sum the tasks, runs, effects and storage of your mounts by day, with the tokens and cost that workers report.",
  routes: ["GET /v0/usage"],
  access: "signed-in",
  input: Fields({
    mount: Type.Optional(MountReference),
    since: Type.Optional(Type.String({ description: "A time, a date or a duration; `30d` unless given." })),
  }),
  output: Type.Object({ since: Time, days: Type.Array(Day), total: Sums }),
  async handle(input, scope) {
    const since = pastTime("since", input.since ?? "30d", scope.now);
    const mountId = await mountIdOf(input.mount, scope);
    // `limit 1` and `offset 0` keep each join a lookup by key, so that other mounts' tasks are never read.
    const days = await scope.world.query<Static<typeof Day>>(sql`
      select to_char(at at time zone 'UTC', 'YYYY-MM-DD') as day, mounts.id as mount_id,
        concat_ws(':', mounts.agent_slug, mounts.name) as mount,
        count(*) filter (where kind = 'task') as tasks,
        count(*) filter (where kind = 'run') as runs,
        count(*) filter (where kind = 'effect') as effects,
        coalesce(sum(bytes), 0)::bigint as stored_bytes,
        coalesce(sum((usage -> 'input_tokens')::numeric), 0)::float8 as input_tokens,
        coalesce(sum((usage -> 'output_tokens')::numeric), 0)::float8 as output_tokens,
        coalesce(sum((usage -> 'cost_usd')::numeric), 0)::float8 as cost_usd
      from mounts, lateral (
        select 'task' as kind, created_at as at, octet_length(instructions)::bigint as bytes, null::jsonb as usage
        from tasks, lateral (select instructions from briefs where id = tasks.id limit 1) as brief
        where tasks.mount_id = mounts.id
        union all
        select 'run', started_at, octet_length(text), usage
        from tasks, lateral (select started_at, text, usage from task_runs where task_id = tasks.id offset 0) as run
        where tasks.mount_id = mounts.id and tasks.updated_at >= ${since}
        union all
        select 'effect', started_at, 0, null from effects where mount_id = mounts.id
        union all
        select 'version', versions.created_at, size_bytes, null
        from artifacts join versions on artifact_id = artifacts.id where attached_to = 'mount:' || mounts.id
        union all
        select 'row', table_rows.created_at, octet_length(data::text), null
        from artifacts join table_rows on table_id = artifacts.id where attached_to = 'mount:' || mounts.id
      ) as used
      where ${workedBy(accountsOf(scope))} and at >= ${since} ${andIf(mountId, sql`mounts.id = ${mountId}`)}
      group by 1, 2, 3
      order by day desc, mount, mount_id`);
    const sum = (field: keyof Static<typeof Sums>) => days.reduce((total, day) => total + day[field], 0);
    const total = {
      tasks: sum("tasks"),
      runs: sum("runs"),
      effects: sum("effects"),
      stored_bytes: sum("stored_bytes"),
      input_tokens: sum("input_tokens"),
      output_tokens: sum("output_tokens"),
      cost_usd: Number(sum("cost_usd").toFixed(9)),
    };
    return { since, days, total };
  },
});
