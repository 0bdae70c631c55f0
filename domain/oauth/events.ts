import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Time } from "../schema.ts";
import { Audience } from "./audience.ts";

/** PKCE has a challenge and a redirect, and the device flow has a user code instead. */
export const GrantRequested = event("grant.requested", {
  structure: {
    grantId: Type.String(),
    clientId: Type.String(),
    audience: Nullable(Audience),
    challenge: Nullable(Type.String()),
    redirectUri: Nullable(Type.String()),
    userCodeFingerprint: Nullable(Type.String()),
    expiresAt: Time,
  },
});

export const GrantApproved = event("grant.approved", {
  structure: { grantId: Type.String(), accountId: Type.String() },
});

export const GrantDenied = event("grant.denied", { structure: { grantId: Type.String() } });

/** It was traded for a key, or has expired. */
export const GrantEnded = event("grant.ended", { structure: { grantId: Type.String() } });
