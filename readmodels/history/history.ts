import type { Commit } from "../../domain/commit.ts";
import type { NewEvent } from "../../domain/event.ts";

/** A commit whose events have whatever content of theirs is left. */
export interface PastCommit extends Omit<Commit, "events"> {
  events: (NewEvent & { erased: boolean })[];
}

/** The log as it has been committed. It checks nobody's rights, and holds secrets. */
export interface History {
  /** The position of the newest commit. */
  head(): number;
  /** The first of the commits at these positions, oldest first: at least one, and a few megabytes at most. */
  commits(positions: number[]): Promise<PastCommit[]>;
  /** The commits that touched a subject, as `kind:id`, oldest first. It holds one page of them at a time. */
  on(subject: string, span: { after: number; through: number }): AsyncIterable<PastCommit>;
  /** The position of the last commit that was made by then, or 0. */
  positionAt(time: string): Promise<number>;
}

/** The commits at these positions, in their order, however many pages that takes. */
export async function* commitsAt(positions: number[], history: History): AsyncGenerator<PastCommit> {
  for (let done = 0; done < positions.length; ) {
    const page = await history.commits(positions.slice(done, done + 500));
    yield* page;
    done += page.length;
  }
}
