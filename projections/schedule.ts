import sql from "sql-template-tag";
import { Unmounted } from "../domain/mount/events.ts";
import { Schedule } from "../domain/schedule/state.ts";
import { schedules } from "../readmodels/schedule/tables.ts";
import { keep, on, type Projection } from "./projection.ts";

export const scheduleProjections: Projection[] = [
  {
    ...keep(Schedule, schedules, { cached: false }),
    reactions: [
      on(Unmounted, ({ mountId }, { rows }) =>
        rows.run(schedules, sql`delete from schedules where mount_id = ${mountId}`),
      ),
    ],
  },
];
