import { leadWith, runSteps } from "../db/steps.ts";
import { broken, tipAfter } from "../log/chain.ts";
import { insertCommits, type Recorded } from "../log/commits.ts";
import { type Head, HeadMoved, moveHead, rethrowFenced } from "../log/head.ts";
import { replay } from "../projector/replay.ts";
import { sealsOf } from "../vault/seal.ts";
import { withContent } from "../vault/vault.ts";
import type { Store } from "./store.ts";

/**
 * Brings this node up to the head, and the head up to the log. A log outside SQL is ahead of the head when a
 * writer stopped between appending a batch and committing its projection.
 */
export async function catchUp({ db, log, present }: Store): Promise<void> {
  await present.refresh();
  present.assertUsable();
  let from = present.head;
  try {
    for await (const links of log.read(from)) {
      const to: Head = { ...from, ...links.reduce(tipAfter, from) };
      const recorded = await withContent(db, links);
      recorded.forEach(assertWhole);
      const { changes, states } = await replay(recorded, present.entities);
      await runSteps(db, leadWith([moveHead(from, to), insertCommits(links)], changes.steps())).catch(
        rethrowFenced,
      );
      present.advance(from, to, links, states);
      from = to;
    }
  } catch (error) {
    // If the head has moved, another node has projected these commits, and whatever failed here is moot.
    await present.refresh();
    if (!(error instanceof HeadMoved) && present.head.hash === from.hash) throw error;
  }
}

/** Nothing beyond the head can have been erased yet, so content that is missing there has been lost. */
function assertWhole({ commit, entries }: Recorded): void {
  if (entries || !sealsOf(commit).some(Boolean)) return;
  throw broken(commit.position, "the event store holds a commit whose content is not in the database");
}
