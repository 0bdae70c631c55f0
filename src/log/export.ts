import type { Db } from "../../readmodels/scope.ts";
import { commitPages } from "./commits.ts";
import { readHead } from "./head.ts";

/**
 * The log as JSON Lines, a commit to a line. Each event carries its `content` unless that has been erased,
 * and the `salt` with which its seal can be checked. Answers kept for idempotency keys are left out.
 */
export async function* exportLog(db: Db): AsyncGenerator<string> {
  const { position } = await readHead(db);
  for await (const page of commitPages(db, 0, position)) {
    const lines = page.map(({ commit, hash, entries }) => {
      const events = commit.events.map((event, index) => {
        const entry = entries?.[index];
        return entry ? { ...event, salt: entry.salt, content: entry.value } : event;
      });
      return `${JSON.stringify({ ...commit, events, hash })}\n`;
    });
    yield lines.join("");
  }
}
