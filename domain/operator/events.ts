import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Time, Uuid } from "../schema.ts";

export const OperatorJoined = event("operator.joined", {
  structure: { operatorId: Uuid, name: Type.String(), admin: Type.Boolean(), invitedBy: Nullable(Uuid) },
  content: { passwordHash: Type.String() },
});

export const PasswordSet = event("operator.password_set", {
  structure: { operatorId: Uuid },
  content: { passwordHash: Type.String() },
  erases: ({ operatorId }) => [{ subject: `operator:${operatorId}` }],
});

export const LoginStarted = event("login.started", {
  structure: { loginDigest: Type.String(), operatorId: Uuid, expiresAt: Time },
});

export const LoginEnded = event("login.ended", { structure: { loginDigest: Type.String() } });

/** `signed`: whoever asked for the binding showed that they hold the account's private key. */
export const AccountBound = event("account.bound", {
  structure: { accountId: Type.String(), operatorId: Uuid, signed: Type.Boolean() },
});

export const AccountUnbound = event("account.unbound", {
  structure: { accountId: Type.String(), operatorId: Uuid },
});

/** The secret key is sealed under the master key. */
export const KeypairHeld = event("account.keypair_held", {
  structure: { accountId: Type.String() },
  content: { sealedSecretKey: Type.String() },
});

export const CodeKind = Type.Enum(["link", "connection", "invitation"]);

export const CodeIssued = event("code.issued", {
  structure: {
    fingerprint: Type.String(),
    kind: CodeKind,
    issuer: Nullable(Type.String()),
    signed: Type.Boolean(),
    admin: Type.Boolean(),
    keyExpiresAt: Nullable(Time),
    expiresAt: Time,
  },
});

/** It was used, replaced or has expired. */
export const CodeEnded = event("code.ended", { structure: { fingerprint: Type.String() } });
