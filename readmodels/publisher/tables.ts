import type { Publisher } from "../../domain/publisher/state.ts";
import { table } from "../table.ts";

export const publishers = table<Publisher>("publishers", {
  columns: {
    id: "uuid",
    accountId: "text",
    teamId: "uuid",
    status: "text",
    application: "json",
    reason: "text",
    createdAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(account_id)", "(team_id)", "(status, id)"],
});
