import type { Session } from "../../domain/session/state.ts";
import { table } from "../table.ts";

export const sessions = table<Session>("sessions", {
  columns: {
    id: "text",
    runId: "uuid",
    mountId: "uuid",
    accountId: "text",
    startedAt: "timestamptz",
    expiresAt: "timestamptz",
  },
  key: ["id"],
});
