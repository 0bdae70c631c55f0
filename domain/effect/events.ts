import Type from "typebox";
import { event } from "../event.ts";
import { JsonObject, Time, Uuid } from "../schema.ts";

const Named = { effectId: Uuid, mountId: Uuid };

/** JSON text, because what the outside answers may hold characters that Postgres refuses in a JSON value. */
const Told = { outcome: Type.String() };

/** It commits before anything leaves. The request names its secrets by id, and never holds one. */
export const EffectStarted = event("effect.started", {
  structure: { ...Named, kind: Type.String(), leaseEndsAt: Time },
  content: { request: JsonObject },
});

/** It was answered. `faulty` says that the answer was a server's error, which the breaker counts as a failure. */
export const EffectSucceeded = event("effect.succeeded", {
  structure: { ...Named, faulty: Type.Optional(Type.Literal(true)) },
  content: Told,
});

/** It was not sent, or the other side said no. */
export const EffectFailed = event("effect.failed", {
  structure: { ...Named, error: Type.String() },
  content: Told,
});

/** It may have been acted on, so the server never sends it again. */
export const EffectLost = event("effect.unknown", { structure: Named, content: Told });
