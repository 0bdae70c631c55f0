import type { Run } from "../../domain/run/state.ts";
import { table } from "../table.ts";

export const runs = table<Run>("runs", {
  columns: {
    id: "uuid",
    position: "bigint",
    accountId: "text",
    operatorId: "uuid",
    parentId: "uuid",
    mountId: "uuid",
    spent: "jsonb",
    label: "text",
    status: "text",
    exitCode: "bigint",
    signal: "text",
    reason: "text",
    startedAt: "timestamptz",
    endedAt: "timestamptz",
  },
  key: ["id"],
  indexes: [
    "(parent_id) where parent_id is not null",
    "(position)",
    "(mount_id, position) where mount_id is not null",
    "(account_id, position)",
    "(operator_id, position) where operator_id is not null",
  ],
});
