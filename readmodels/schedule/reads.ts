import sql from "sql-template-tag";
import Type from "typebox";
import { ENDED, type Schedule } from "../../domain/schedule/state.ts";
import { Fields, Nullable, PageSize, Uuid } from "../../domain/schema.ts";
import { MountReference } from "../mount/subject.ts";
import { read } from "../operation.ts";
import { cutPage } from "../paging.ts";
import { andIf } from "../scope.ts";
import { resolve } from "../subject.ts";
import { accountsOf, ofColleagues, workedBy } from "../task/grants.ts";
import { mountIdOf } from "../task/subject.ts";
import { presentTerms, ScheduleReference, scheduleSubject } from "./subject.ts";
import { schedules } from "./tables.ts";
import { ScheduleHeading, ScheduleView, scheduleHeading } from "./view.ts";

const list = read({
  name: "schedule.list",
  summary:
    "List schedules, newest first, each with its next date. An operator sees those of all their accounts.",
  routes: ["GET /v0/schedules"],
  access: "signed-in",
  input: Fields({
    mount: Type.Optional(MountReference),
    include_done: Type.Optional(Type.Boolean({ description: "Also those that are finished or cancelled." })),
    limit: PageSize(25, 100),
    cursor: Type.Optional(Uuid),
  }),
  output: Type.Object({ schedules: Type.Array(ScheduleHeading), next_cursor: Nullable(Uuid) }),
  async handle({ mount, include_done = false, limit = 25, cursor }, scope) {
    const mountId = await mountIdOf(mount, scope);
    const accounts = accountsOf(scope);
    const found = await scope.world.query<Schedule>(sql`
      select ${schedules.fields} from schedules join mounts on mounts.id = mount_id
      where (${workedBy(accounts)} or requester_id in ${accounts} and ${await ofColleagues(scope)})
        and (${include_done} or status <> all(${ENDED}::text[]))
        ${andIf(mountId, sql`mount_id = ${mountId}`)}
        ${andIf(cursor, sql`schedules.id < ${cursor}`)}
      order by schedules.id desc
      limit ${limit + 1}`);
    const { page, next_cursor } = cutPage(found, limit, ({ id }) => id);
    const headings = [];
    for (const schedule of page)
      headings.push(await scheduleHeading(schedule, await presentTerms(schedule, scope.world), scope, 1));
    return { schedules: headings, next_cursor };
  },
});

const show = read({
  name: "schedule.show",
  summary: "Show a schedule's terms, its next dates, and what came of its last.",
  routes: ["GET /v0/schedules/:id"],
  access: "signed-in",
  input: Fields({ id: ScheduleReference }),
  output: ScheduleView,
  async handle({ id }, scope) {
    const { schedule } = await resolve(scheduleSubject, id, scope);
    const terms = await presentTerms(schedule, scope.world);
    return { ...(await scheduleHeading(schedule, terms, scope)), ...terms };
  },
});

export const scheduleReads = [list, show];
