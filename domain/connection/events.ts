import Type, { type Static } from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";

export const AuthType = Type.Enum(["bearer", "header", "basic", "query"]);

/** Where calls go, and what is added to each. */
export const Upstream = Type.Object({
  baseUrl: Type.String(),
  authType: AuthType,
  authHeaderName: Nullable(Type.String()),
  allowedPaths: Nullable(Type.Array(Type.String())),
  defaultHeaders: Type.Record(Type.String(), Type.String()),
  defaultQuery: Type.Record(Type.String(), Type.String()),
});
export type Upstream = Static<typeof Upstream>;

const Named = { connectionId: Uuid };

const secretOf = (connectionId: string) => ({ subject: `connection_secret:${connectionId}` });

export const ConnectionCreated = event("connection.created", {
  structure: {
    ...Named,
    name: Type.String(),
    /** Exactly one of these two owns it. */
    ownerId: Nullable(Type.String()),
    teamId: Nullable(Uuid),
    rateLimitPerMin: Type.Integer(),
    dailyQuota: Type.Integer(),
  },
  content: { upstream: Upstream },
});

/** An event of its own, so that it can be erased while the rest of the connection stays. */
export const SecretStored = event("connection.secret_stored", {
  structure: Named,
  content: { sealed: Type.String() },
});

export const SecretRotated = event("connection.secret_rotated", {
  structure: Named,
  content: { sealed: Type.String() },
  erases: ({ connectionId }) => [secretOf(connectionId)],
});

export const ConnectionUsed = event("connection.used", { structure: Named });

/** Nothing enables it again, so its secret is of no more use. */
export const ConnectionDisabled = event("connection.disabled", {
  structure: Named,
  erases: ({ connectionId }) => [secretOf(connectionId)],
});

export const ConnectionDeleted = event("connection.deleted", {
  structure: Named,
  erases: ({ connectionId }) => [secretOf(connectionId), { subject: `connection:${connectionId}` }],
});
