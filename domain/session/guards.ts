import type { Guard } from "../guard.ts";
import type { Run } from "../run/state.ts";
import type { Session } from "./state.ts";

export const sessionIsLive: Guard<{ session: Session; run: Run }>[] = [
  {
    code: "SESSION_ENDED",
    holds: "The session has not been ended.",
    blocks: ({ run }) => run.endedAt !== null && `The session ended at ${run.endedAt}.`,
  },
  {
    code: "SESSION_EXPIRED",
    holds: "The session has not expired.",
    blocks: ({ session }, { now }) =>
      now >= session.expiresAt && `The session expired at ${session.expiresAt}.`,
  },
];
