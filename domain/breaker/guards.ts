import type { Guard } from "../guard.ts";
import type { BreakerKind } from "./events.ts";
import type { Breaker } from "./state.ts";

interface Guarded {
  id: string;
  breaker: Breaker | null;
}

const isOpen = (kind: BreakerKind, { id, breaker }: Guarded) =>
  breaker !== null &&
  `The breaker of ${kind}:${id} has been open since ${breaker.openedAt} (${breaker.reason.replace(/\.$/, "")}).`;

/** For whatever starts a mount working: a load, a claim or an effect. */
export const mountBreakerIsClosed: Guard<{ mount?: Guarded }> = {
  code: "BREAKER_OPEN",
  holds: "The mount's breaker is closed.",
  blocks: ({ mount }) => mount !== undefined && isOpen("mount", mount),
};

/** For making or removing a mount, by which an account could leave an open breaker behind. */
export const leavesNoBreaker: Guard<Guarded[]> = {
  code: "BREAKER_OPEN",
  holds: "No mount with an open breaker would be left behind.",
  blocks: (mounts, { caller }) =>
    !caller.operatorId && (mounts.map((mount) => isOpen("mount", mount)).find(Boolean) ?? false),
};

export const threadBreakerIsClosed: Guard<Guarded> = {
  code: "BREAKER_OPEN",
  holds: "The thread's breaker is closed, or a person is writing.",
  blocks: (thread, { caller }) => !caller.operatorId && isOpen("thread", thread),
};

export const accountBreakerIsClosed: Guard<Guarded> = {
  code: "BREAKER_OPEN",
  holds: "The account's breaker is closed.",
  blocks: (account) => isOpen("account", account),
};
