import sql from "sql-template-tag";
import { Refusal } from "../../domain/errors.ts";
import { tipAfter } from "../log/chain.ts";
import { insertCommits, type Recorded } from "../log/commits.ts";
import { type Head, moveHead } from "../log/head.ts";
import { verifyLog } from "../log/verify.ts";
import { rebuild } from "../projector/rebuild.ts";
import { openStore } from "../store/open.ts";
import type { Location, Store } from "../store/store.ts";
import { unwrap } from "../vault/data-key.ts";
import { masterKeys } from "../vault/master-key.ts";
import { insertContent } from "../vault/vault.ts";
import { abandonRestore, beginRestore, finishRestore } from "./empty.ts";
import { readBackup } from "./file.ts";
import type { Part } from "./parts.ts";
import { type Progress, scrubbed, survey } from "./survey.ts";

/** Fills an empty store from a backup. The file is checked whole before the store is touched. */
export async function restoreBackup(
  file: string,
  { location, masterKey }: { location: Location; masterKey?: string },
  progress: Progress,
) {
  const { header, tip, late } = await survey(readBackup(file, "Checking", progress), ({ dataKey }) => {
    if (dataKey) unwrap(dataKey, masterKeys({ given: masterKey, dataDir: location.dataDir }), "this backup");
  });
  const store = await openStore(location, "server", console, (db) => beginRestore(db, location));
  try {
    const read = () => readBackup(file, "Restoring", progress);
    await load(store, late ? scrubbed(read, late) : read());
    await verifyLog(store, (position) => progress("Verifying", position, tip.position));
    await rebuild(store, { onProgress: (position) => progress("Rebuilding", position, tip.position) });
  } catch (error) {
    // Should this fail too, the store stays marked, and the next restore empties it.
    await abandonRestore(store.db, store.blobs).catch(() => {});
    await store.close();
    throw error;
  }
  await finishRestore(store, header.dataKey).finally(store.close);
  return { commits: tip.position, hash: tip.hash };
}

async function load(store: Store, parts: AsyncIterable<Part>): Promise<void> {
  let { head } = store.present;
  for await (const part of parts) {
    if (part.kind === "blob") await store.blobs.put(part.bytes, part.id);
    if (part.kind === "commits") head = await append(store, head, part.page);
  }
  await store.db.query(sql`update commits set erased = true where erased = false`);
}

/** An event store takes only so much at once, so a page that is too large goes in halves. */
async function append(store: Store, from: Head, links: Recorded[]): Promise<Head> {
  const to = { ...from, ...links.reduce(tipAfter, from) };
  const steps = [[moveHead(from, to), insertCommits(links)]];
  try {
    await store.log.append(store.db, { after: from, links, vault: insertContent(links), steps });
    return to;
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "PAYLOAD_TOO_LARGE") || links.length === 1) throw error;
    const half = Math.ceil(links.length / 2);
    return append(store, await append(store, from, links.slice(0, half)), links.slice(half));
  }
}
