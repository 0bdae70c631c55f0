import Type from "typebox";
import { event } from "../event.ts";
import { Time, Uuid } from "../schema.ts";

export const SessionStarted = event("session.started", {
  structure: {
    tokenDigest: Type.String(),
    runId: Uuid,
    mountId: Uuid,
    accountId: Type.String(),
    expiresAt: Time,
  },
});
