import type { EventType } from "../domain/event.ts";
import type { Working } from "./operation.ts";

export interface ChoreControl {
  /** From now on, commits on these topics wake it too. See `Listen`. */
  wakeOn(topics: string[]): void;
  /** Lets slow work outlast the run that began it. A server that is stopping waits for it. */
  aside(work: Promise<void>): void;
}

/**
 * Work that the server does of its own accord, as the actor `daemon`. Every node runs it, so whatever must
 * happen only once has to be decided by a write that it performs. An idle chore costs no query.
 */
export interface Chore {
  name: string;
  /** It runs at start, when it is due, and after any commit that holds one of these. */
  wokenBy: Pick<EventType, "type">[];
  /** It need not run sooner than this after such a commit, so that one run does for many of them. */
  wakesWithinMs?: number;
  /** Answers when it is next due, if ever. `signal` says that the server is stopping. */
  run(scope: Working, signal: AbortSignal, control: ChoreControl): Promise<string | undefined>;
}

/**
 * Does what has come due, a few at a time, and answers when more will. `soonest` lists what is waiting, the
 * earliest first, and `act` must take each off that list.
 */
export async function whileDue<Waiting extends { dueAt: string }>(
  now: string,
  signal: AbortSignal,
  { soonest, act }: { soonest(): Promise<Waiting[]>; act(due: Waiting): Promise<unknown> },
): Promise<string | undefined> {
  while (!signal.aborted) {
    const waiting = await soonest();
    const due = waiting.filter(({ dueAt }) => dueAt <= now);
    if (due.length === 0) return waiting[0]?.dueAt;
    await Promise.all(due.map(act));
  }
  return undefined;
}
