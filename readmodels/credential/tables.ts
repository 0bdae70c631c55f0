import type { Credential } from "../../domain/credential/state.ts";
import { table } from "../table.ts";

export const credentials = table<Credential>("credentials", {
  columns: { id: "text", accountId: "text", kind: "text", sealed: "text", updatedAt: "timestamptz" },
  key: ["id"],
  indexes: ["(account_id)"],
});
