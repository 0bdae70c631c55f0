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
