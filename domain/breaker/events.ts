import Type from "typebox";
import { event } from "../event.ts";
import { Uuid } from "../schema.ts";

export const Cause = Type.Enum(["failed_effects", "budget", "loop", "operator"]);

const id = Type.String();

const opened = {
  /** `runId` is the run that met a spent budget. */
  structure: { id, cause: Cause, runId: Type.Optional(Uuid) },
  content: { reason: Type.String() },
};

export const MountBreakerOpened = event("mount.breaker_opened", opened);
export const ThreadBreakerOpened = event("thread.breaker_opened", opened);
export const AccountBreakerOpened = event("account.breaker_opened", opened);

export const MountBreakerCleared = event("mount.breaker_cleared", { structure: { id } });
export const ThreadBreakerCleared = event("thread.breaker_cleared", { structure: { id } });
export const AccountBreakerCleared = event("account.breaker_cleared", { structure: { id } });

/** By the kind of subject that has a breaker. */
export const BREAKER_EVENTS = {
  mount: { Opened: MountBreakerOpened, Cleared: MountBreakerCleared },
  thread: { Opened: ThreadBreakerOpened, Cleared: ThreadBreakerCleared },
  account: { Opened: AccountBreakerOpened, Cleared: AccountBreakerCleared },
};

export type BreakerKind = keyof typeof BREAKER_EVENTS;
