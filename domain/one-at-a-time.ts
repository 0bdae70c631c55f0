import { Mutex } from "async-mutex";
import { refuse } from "./errors.ts";

/** Answers a function that does work in turn, and refuses with `crowded` once `most` pieces are under way or waiting. */
export function oneAtATime(most: number, crowded: string) {
  const turn = new Mutex();
  let waiting = 0;
  return async <Result>(work: () => Promise<Result>): Promise<Result> => {
    if (waiting >= most) throw refuse("UNAVAILABLE", crowded);
    waiting += 1;
    return turn.runExclusive(work).finally(() => {
      waiting -= 1;
    });
  };
}
