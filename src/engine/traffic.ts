import { type Caller, principalOf } from "../../domain/caller.ts";
import { rateLimit } from "./rate.ts";
import { ReadTurns } from "./read-turns.ts";

/** Whose share of the server a call uses. All who have not said who they are have one share between them. */
export const shareOf = (caller: Caller) =>
  principalOf(caller) ?? caller.link?.id ?? (caller.admin ? "the server" : "strangers");

/** Keeps one caller from taking the server from the others. The writer's queue does the same for writes. */
export class Traffic {
  readonly #reads = new ReadTurns();
  readonly #spend: ((share: string) => void) | undefined;

  constructor(callsPerMinute: number | undefined, clock: () => string) {
    this.#spend = callsPerMinute ? rateLimit(callsPerMinute, clock) : undefined;
  }

  /** An operator is not held to the rate, so that they can always look, and stop an account. */
  count(caller: Caller): void {
    if (!caller.operatorId && !caller.admin) this.#spend?.(shareOf(caller));
  }

  /** Resolves when the read may run, with what to call when it has ended or begun to wait. */
  read(caller: Caller): Promise<() => void> {
    this.count(caller);
    return this.#reads.take(shareOf(caller));
  }
}
