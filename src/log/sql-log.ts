import { Refusal, refuse } from "../../domain/errors.ts";
import type { Db } from "../../readmodels/scope.ts";
import { runSteps } from "../db/steps.ts";
import { readLinks } from "./commits.ts";
import type { EventLog } from "./event-log.ts";
import { rethrowFenced } from "./head.ts";

const PAGE_COMMITS = 200;

/** The log is the `commits` table itself, so a batch and its projection are one atomic step. */
export function sqlLog(pool: Db): EventLog {
  return {
    async append(db, { vault, steps: [first = [], ...rest] }) {
      await runSteps(db, [[...first, vault], ...rest])
        .catch(rethrowFenced)
        .catch(rethrowAsUnknown);
    },

    async *read(after) {
      const [known] = await readLinks(pool, after.position, after.position);
      if (after.position > 0 && known?.hash !== after.hash) {
        throw refuse(
          "STORE_MISMATCH",
          `The log no longer holds the commit that was at position ${after.position}.`,
        );
      }
      for (let from = after.position + 1; ; from += PAGE_COMMITS) {
        const page = await readLinks(pool, from, from + PAGE_COMMITS - 1);
        if (page.length > 0) yield page;
        if (page.length < PAGE_COMMITS) return;
      }
    },

    async close() {},
  };
}

/** A connection that is lost during a commit may have been lost just after it. */
export function rethrowAsUnknown(error: unknown): never {
  if (!(error instanceof Refusal && error.code === "UNAVAILABLE")) throw error;
  throw refuse("OUTCOME_UNKNOWN", `${error.message} The write may or may not have been applied.`);
}
