import type { SpentToken } from "../../domain/account/spend-token.ts";
import type { Account, Key } from "../../domain/account/state.ts";
import { table } from "../table.ts";

export const accounts = table<Account>("accounts", {
  columns: {
    id: "text",
    alias: "text",
    registeredAt: "timestamptz",
    operatorId: "uuid",
    bindingSigned: "boolean",
  },
  key: ["id"],
  indexes: ["(alias)", "(operator_id, id)"],
});

export const keys = table<Key>("keys", {
  columns: {
    id: "text",
    accountId: "text",
    name: "text",
    createdAt: "timestamptz",
    expiresAt: "timestamptz",
  },
  key: ["id"],
});

export const spentTokens = table<SpentToken>("spent_tokens", { columns: { id: "text" }, key: ["id"] });
