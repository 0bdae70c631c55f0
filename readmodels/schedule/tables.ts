import type { Schedule } from "../../domain/schedule/state.ts";
import { table } from "../table.ts";

export const schedules = table<Schedule>("schedules", {
  columns: {
    id: "uuid",
    mountId: "uuid",
    requesterId: "text",
    status: "text",
    revision: "integer",
    proposalId: "uuid",
    confirmedId: "uuid",
    nextAt: "timestamptz",
    lastAt: "timestamptz",
    skipped: "text",
    lastTaskId: "uuid",
    fired: "integer",
    createdAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(mount_id)", "(next_at) where next_at is not null"],
});
