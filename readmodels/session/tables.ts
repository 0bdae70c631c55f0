import type { Session } from "../../domain/session/state.ts";
import { table } from "../table.ts";

export const sessions = table<Session>("sessions", {
  columns: {
    id: "text",
    runId: "uuid",
    agentId: "uuid",
    mountId: "uuid",
    accountId: "text",
    command: "text",
    rewrites: "json",
    startedAt: "timestamptz",
    expiresAt: "timestamptz",
    endedAt: "timestamptz",
    endReason: "text",
    summary: "text",
    outputId: "uuid",
  },
  key: ["id"],
  indexes: [
    "(run_id)",
    "(agent_id, account_id, started_at)",
    "(mount_id, ended_at)",
    "(account_id) where ended_at is null",
    "(expires_at) where ended_at is null",
  ],
});
