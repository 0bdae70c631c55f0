import type { Profile } from "../../domain/account/profile.ts";
import type { SpentToken } from "../../domain/account/spend-token.ts";
import type { Account, Key } from "../../domain/account/state.ts";
import { table } from "../table.ts";

export const accounts = table<Account>("accounts", {
  columns: {
    id: "text",
    alias: "text",
    registeredAt: "timestamptz",
    proven: "boolean",
    operatorId: "uuid",
    bindingSigned: "boolean",
    breaker: "json",
  },
  key: ["id"],
  indexes: ["(alias)", "(operator_id, id)", "(id) where breaker is not null"],
});

export const keys = table<Key>("keys", {
  columns: {
    id: "text",
    accountId: "text",
    name: "text",
    readOnly: "boolean",
    mcpOnly: "boolean",
    createdAt: "timestamptz",
    expiresAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(account_id)"],
});

export const profiles = table<Profile>("profiles", {
  columns: {
    id: "text",
    isPublic: "boolean",
    tag: "text",
    description: "text",
    website: "text",
    email: "text",
    metadata: "json",
  },
  key: ["id"],
});

export const spentTokens = table<SpentToken>("spent_tokens", { columns: { id: "text" }, key: ["id"] });
