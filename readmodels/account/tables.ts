import type { Account, Key } from "../../domain/account/state.ts";
import { table } from "../table.ts";

export const accounts = table<Account>("accounts", {
  columns: { id: "text", alias: "text", registeredAt: "timestamptz" },
  key: ["id"],
  indexes: ["(alias)"],
});

export const keys = table<Key>("keys", {
  columns: { id: "text", accountId: "text", createdAt: "timestamptz" },
  key: ["id"],
});
