import type { Caller } from "./caller.ts";
import { type ErrorCode, refuse } from "./errors.ts";

export interface Situation {
  caller: Caller;
  now: string;
}

/**
 * One condition that an action puts on its subject. A command stops at the first guard that fails and
 * `explain` runs them all, so a guard must not assume that those before it held.
 */
export interface Guard<Subject> {
  code: ErrorCode;
  /** What is true while the guard holds. */
  holds: string;
  /** Why the action is blocked, or false when it is not. */
  blocks(subject: Subject, situation: Situation): string | false;
}

/** Refuses at the first guard that fails. */
export function enforce<Subject>(guards: Guard<Subject>[], subject: Subject, situation: Situation): void {
  for (const guard of guards) {
    const blocker = guard.blocks(subject, situation);
    if (blocker) throw refuse(guard.code, blocker);
  }
}

/** A guard on something other than the action's subject. */
export const heldOn = <Subject>(subject: Subject, guard: Guard<Subject>): Guard<unknown> => ({
  ...guard,
  blocks: (_other, situation) => guard.blocks(subject, situation),
});

/** A guard on a part of the action's subject. It holds where there is no such part. */
export const heldOnPart = <Subject, Part>(
  partOf: (subject: Subject) => Part | undefined,
  guard: Guard<Part>,
): Guard<Subject> => ({
  ...guard,
  blocks(subject, situation) {
    const part = partOf(subject);
    return part !== undefined && guard.blocks(part, situation);
  },
});

/** A guard that a subject is spared where `exempt` says so. */
export const unlessExempt = <Subject>(exempt: (subject: Subject) => boolean, guard: Guard<Subject>) =>
  heldOnPart((subject: Subject) => (exempt(subject) ? undefined : subject), guard);
