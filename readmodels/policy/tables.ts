import type { Policy } from "../../domain/policy/state.ts";
import { table } from "../table.ts";

export const policies = table<Policy>("policies", {
  columns: {
    id: "uuid",
    accountId: "text",
    teamId: "uuid",
    mode: "text",
    budgets: "json",
    retired: "boolean",
    spent: "json",
    dayEndsAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(account_id)", "(team_id) where team_id is not null"],
});
