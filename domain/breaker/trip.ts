import { Refusal } from "../errors.ts";
import type { NewEvent } from "../event.ts";

/** A refusal that opens a breaker. The writer commits `events`, as the server's own, before it refuses. */
export class Tripped extends Refusal {
  constructor(
    message: string,
    readonly events: NewEvent[],
  ) {
    super("BREAKER_OPEN", message);
  }
}
