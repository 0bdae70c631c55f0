import type { Run } from "../../domain/run/state.ts";
import { table } from "../table.ts";

export const runs = table<Run>("runs", {
  columns: {
    id: "uuid",
    accountId: "text",
    operatorId: "uuid",
    parentId: "uuid",
    label: "text",
    startedAt: "timestamptz",
    endedAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(parent_id) where parent_id is not null"],
});
