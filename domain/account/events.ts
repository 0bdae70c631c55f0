import Type from "typebox";
import { event } from "../event.ts";
import { Nullable } from "../schema.ts";

export const AccountRegistered = event("account.registered", {
  structure: { accountId: Type.String(), alias: Nullable(Type.String()) },
});

export const KeyIssued = event("key.issued", {
  structure: { keyDigest: Type.String(), accountId: Type.String() },
});
