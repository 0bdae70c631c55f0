import { entity } from "../entity.ts";
import { SessionStarted } from "./events.ts";

/** One sitting of a harness with a mount. Its id is its token's digest, and it lasts while its run is open. */
export interface Session {
  id: string;
  runId: string;
  mountId: string;
  accountId: string;
  startedAt: string;
  expiresAt: string;
}

export const Session = entity<Session>("session", {
  evolve: (on) => [
    on.create(SessionStarted, "tokenDigest", ({ runId, mountId, accountId, expiresAt }, origin) => ({
      runId,
      mountId,
      accountId,
      startedAt: origin.occurredAt,
      expiresAt,
    })),
  ],
});
