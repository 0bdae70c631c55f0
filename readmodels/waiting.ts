import Type from "typebox";
import type { Caller } from "../domain/caller.ts";
import type { Scope } from "./scope.ts";

export const Wait = Type.Optional(
  Type.Integer({ minimum: 0, maximum: 3600, description: "Seconds to wait, if there is nothing yet." }),
);

export const TimedOut = Type.Optional(Type.Boolean({ description: "Given with `wait`: it ran out." }));

interface Awaited<Who extends Caller, Result> {
  seconds: number;
  /** See `Listen`. */
  topics: string[];
  /** Runs at once, and again after each burst of commits on the topics, with the caller's rights as they are then. */
  look(scope: Scope<Who>): Promise<Result>;
  ready(result: Result): boolean;
}

/** Looks until the result is ready or the time is up, and makes no query in between. */
export async function waitFor<Who extends Caller, Result>(
  scope: Scope<Who>,
  { seconds, topics, look, ready }: Awaited<Who, Result>,
): Promise<{ result: Result; timedOut: boolean }> {
  const deadline = performance.now() + seconds * 1000;
  // Listening begins before the first look, so nothing can fall between the two.
  const listener = scope.listen(topics);
  try {
    let result = await look(scope);
    while (!ready(result)) {
      const leftMs = deadline - performance.now();
      const news = leftMs > 0 && (await listener.next(leftMs));
      if (!news) return { result, timedOut: true };
      result = await look(await listener.renew());
    }
    return { result, timedOut: false };
  } finally {
    listener.close();
  }
}
