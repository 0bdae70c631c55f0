import { refuse } from "../../domain/errors.ts";
import { MAX_WEIGHT } from "./round.ts";
import type { Queued } from "./settle.ts";

/** The most writes that may be under way: queued, being decided or being stored. */
export const MAX_WRITES = 4096;

export const MAX_WRITES_OF_A_CALLER = MAX_WRITES / 4;

/** A job takes one turn, and one more for each of these. */
const BYTES_PER_TURN = 16 * 1024;

/**
 * The writer's queue. Callers take turns, so one that has a thousand writes waiting delays another's by a batch at
 * most. Each caller's own writes stay in the order in which they came.
 */
export class Queue {
  /** In order of turn. The writer takes from the front, and puts back there what it has to decide again. */
  readonly jobs: Queued[] = [];
  underWay = 0;
  readonly #lanes = new Map<string | undefined, { underWay: number; nextTurn: number }>();
  #latestTurn = 0;

  assertRoomFor(caller: string): void {
    if ((this.#lanes.get(caller)?.underWay ?? 0) >= MAX_WRITES_OF_A_CALLER)
      throw refuse("TOO_MANY_REQUESTS", `You have ${MAX_WRITES_OF_A_CALLER} writes waiting.`);
    if (this.underWay >= MAX_WRITES)
      throw refuse("OVERLOADED", `The server has ${MAX_WRITES} writes waiting.`);
  }

  /** Answers what to call once the job has its answer. */
  add(job: Omit<Queued, "turn">): () => void {
    const { caller, weight = 0 } = job;
    const lane = this.#lanes.get(caller) ?? { underWay: 0, nextTurn: 0 };
    const turn = Math.max(this.jobs[0]?.turn ?? this.#latestTurn, lane.nextTurn);
    this.jobs.splice(this.jobs.findLastIndex((other) => other.turn <= turn) + 1, 0, { ...job, turn });
    this.#latestTurn = Math.max(this.#latestTurn, turn);
    this.#lanes.set(caller, lane);
    lane.nextTurn = turn + 1 + Math.floor(Math.min(weight, MAX_WEIGHT) / BYTES_PER_TURN);
    lane.underWay += 1;
    this.underWay += 1;
    return () => {
      this.underWay -= 1;
      if (--lane.underWay === 0) this.#lanes.delete(caller);
    };
  }
}
