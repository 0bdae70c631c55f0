import type { Connection, ConnectionSecret } from "../../domain/connection/state.ts";
import { table } from "../table.ts";

export const connections = table<Connection>("connections", {
  columns: {
    id: "uuid",
    name: "text",
    ownerId: "text",
    teamId: "uuid",
    upstream: "json",
    rateLimitPerMin: "integer",
    dailyQuota: "integer",
    minute: "json",
    day: "json",
    createdAt: "timestamptz",
    disabledAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(owner_id, name)", "(team_id, name)"],
});

export const connectionSecrets = table<ConnectionSecret>("connection_secrets", {
  columns: { id: "uuid", sealed: "text" },
  key: ["id"],
});
