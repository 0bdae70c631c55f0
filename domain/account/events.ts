import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Time } from "../schema.ts";

export const AccountRegistered = event("account.registered", {
  structure: { accountId: Type.String(), alias: Nullable(Type.String()) },
});

export const KeyIssued = event("key.issued", {
  structure: { keyDigest: Type.String(), accountId: Type.String(), expiresAt: Nullable(Time) },
  content: { name: Nullable(Type.String()) },
});

export const TokenSpent = event("token.spent", { structure: { tokenId: Type.String() } });
