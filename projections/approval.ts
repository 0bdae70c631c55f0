import sql from "sql-template-tag";
import { Proposal } from "../domain/approval/state.ts";
import { Unmounted } from "../domain/mount/events.ts";
import { proposals } from "../readmodels/approval/tables.ts";
import { keep, on, type Projection } from "./projection.ts";

export const approvalProjections: Projection[] = [
  {
    ...keep(Proposal, proposals, { cached: false }),
    reactions: [
      on(Unmounted, ({ mountId }, { rows }) =>
        rows.run(proposals, sql`delete from proposals where mount_id = ${mountId}`),
      ),
    ],
  },
];
