import type { Proposal } from "../../domain/approval/state.ts";
import { table } from "../table.ts";

export const proposals = table<Proposal>("proposals", {
  columns: {
    id: "uuid",
    mountId: "uuid",
    accountId: "text",
    runId: "uuid",
    kind: "text",
    summary: "text",
    request: "json",
    status: "text",
    revision: "integer",
    createdAt: "timestamptz",
    expiresAt: "timestamptz",
    closedAt: "timestamptz",
    closedBy: "uuid",
    reason: "text",
  },
  key: ["id"],
  indexes: ["(mount_id, status)", "(account_id, id)", "(run_id)", "(expires_at) where status = 'pending'"],
});
