import { principalOf } from "../../domain/caller.ts";
import type { Heading } from "./batch.ts";

const WINDOW_MS = 60_000;

/** How many of a caller's refusals are stored one by one in a window. */
export const REFUSALS_PER_WINDOW = 100;

export interface Tally {
  /** Of the last refusal that was counted. */
  heading: Heading;
  error: string;
  count: number;
}

export const principalIn = (heading: Heading) =>
  principalOf({ accountId: heading.account_id, operatorId: heading.operator_id });

/** Keeps a caller that is refused in a loop from filling the log. Past a point, refusals are only counted. */
export class Flood {
  #stored = new Map<string | null, number>();
  #tallies = new Map<string, Tally>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly store: (tally: Tally) => Promise<unknown>) {}

  admits(principal: string): boolean {
    return (this.#stored.get(principal) ?? 0) < REFUSALS_PER_WINDOW;
  }

  note(heading: Heading, error: string, stored: boolean): void {
    const principal = principalIn(heading);
    if (stored) {
      this.#stored.set(principal, (this.#stored.get(principal) ?? 0) + 1);
    } else {
      const kind = [principal, heading.account_id, heading.command, error].join();
      this.#tallies.set(kind, { heading, error, count: (this.#tallies.get(kind)?.count ?? 0) + 1 });
    }
    this.#timer ??= setTimeout(() => this.endWindow(), WINDOW_MS).unref();
  }

  /** Stores one commit for each kind of refusal that was counted. */
  async endWindow(): Promise<void> {
    const tallies = [...this.#tallies.values()];
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#stored = new Map();
    this.#tallies = new Map();
    await Promise.all(tallies.map(this.store));
  }
}
