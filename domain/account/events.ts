import Type from "typebox";
import { event } from "../event.ts";
import { JsonObject, Nullable, Time } from "../schema.ts";

export const AccountRegistered = event("account.registered", {
  structure: { accountId: Type.String(), alias: Nullable(Type.String()) },
});

/** Its private key has signed for the first time, so from here on no squatter has a hold on it. */
export const AccountProven = event("account.proven", { structure: { accountId: Type.String() } });

export const AccountRenamed = event("account.renamed", {
  structure: { accountId: Type.String(), alias: Nullable(Type.String()) },
});

export const ProfileText = {
  tag: Nullable(Type.String()),
  description: Nullable(Type.String()),
  website: Nullable(Type.String()),
  email: Nullable(Type.String()),
  metadata: Nullable(JsonObject),
};

/** It holds the whole profile, not only what changed. */
export const ProfileSet = event("account.profile_set", {
  structure: { accountId: Type.String(), isPublic: Type.Boolean() },
  content: ProfileText,
});

export const KeyIssued = event("key.issued", {
  structure: {
    keyDigest: Type.String(),
    accountId: Type.String(),
    expiresAt: Nullable(Time),
    readOnly: Type.Boolean(),
    mcpOnly: Type.Boolean(),
  },
  content: { name: Nullable(Type.String()) },
});

export const KeyRevoked = event("key.revoked", {
  structure: { keyDigest: Type.String(), accountId: Type.String() },
});

export const TokenSpent = event("token.spent", { structure: { tokenId: Type.String() } });
