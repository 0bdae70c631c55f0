import sql from "sql-template-tag";
import Type from "typebox";
import { TURN_SOURCE } from "../../domain/conversation/turn.ts";
import { Fields, Line, Nullable, PageSize, Uuid } from "../../domain/schema.ts";
import { STATUSES, type Status } from "../../domain/task/kinds.ts";
import type { Task } from "../../domain/task/state.ts";
import { MountReference } from "../mount/subject.ts";
import { read } from "../operation.ts";
import { cutPage, pageCursor } from "../paging.ts";
import { andIf } from "../scope.ts";
import { accountsOf, ofColleagues, workedBy } from "./grants.ts";
import { mountIdOf } from "./subject.ts";
import { tasks } from "./tables.ts";
import { TaskView, taskView } from "./view.ts";

const SECTIONS = {
  attention: ["needs_you", "failed"],
  working: ["running"],
  upcoming: ["queued", "blocked", "paused"],
  finished: ["done", "cancelled"],
} satisfies Record<string, Status[]>;

export const list = read({
  name: "task.list",
  summary: "List tasks, newest first. An operator sees those of all their accounts.",
  routes: ["GET /v0/tasks"],
  access: "signed-in",
  input: Fields({
    scope: Type.Optional(Type.Enum(["mine", "all"], { description: "`mine` is those that you asked for." })),
    mount: Type.Optional(MountReference),
    status: Type.Optional(Type.Enum(STATUSES)),
    section: Type.Optional(Type.Enum(["attention", "working", "upcoming", "finished"])),
    parent: Type.Optional(Uuid),
    source: Type.Optional(Line(100)),
    include_subtasks: Type.Optional(Type.Boolean()),
    include_done: Type.Optional(Type.Boolean({ description: "Also those that are done or cancelled." })),
    limit: PageSize(25, 200),
    cursor: Type.Optional(Type.String()),
  }),
  output: Type.Object({ tasks: Type.Array(TaskView), next_cursor: Nullable(Type.String()) }),
  async handle({ status, section, parent, source, limit = 25, ...input }, scope) {
    const mountId = await mountIdOf(input.mount, scope);
    const before = pageCursor(input.cursor);
    const accounts = accountsOf(scope);
    const finished: Status[] = SECTIONS.finished;
    const inSection: readonly Status[] = section ? SECTIONS[section] : STATUSES;
    const statuses = inSection.filter((each) =>
      status ? each === status : section || input.include_done || !finished.includes(each),
    );
    // A subtask that waits for a person must not be out of their sight.
    const withSubtasks =
      parent || input.include_subtasks || status === "needs_you" || section === "attention";
    const found = await scope.world.query<Task>(sql`
      select found.*
      from mounts, unnest(${statuses}::text[]) as wanted (status), lateral (
        select ${tasks.fields} from tasks
        where mount_id = mounts.id and status = wanted.status
          and (requester_id in ${accounts} or (${input.scope !== "mine"} and ${workedBy(accounts)}
            and not starts_with(coalesce(source, ''), ${TURN_SOURCE})))
          and (${Boolean(withSubtasks)} or parent_id is null)
          ${andIf(parent, sql`parent_id = ${parent}`)}
          ${andIf(source, sql`source = ${source}`)}
          ${andIf(before, sql`position < ${before}`)}
        order by position desc
        limit ${limit + 1}) as found
      where (${workedBy(accounts)} or ${await ofColleagues(scope)}) ${andIf(mountId, sql`mounts.id = ${mountId}`)}
      order by position desc
      limit ${limit + 1}`);
    const { page, next_cursor } = cutPage(found, limit, ({ position }) => position);
    return { tasks: page.map(taskView), next_cursor };
  },
});
