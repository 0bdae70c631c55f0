import { createHash } from "node:crypto";
import { pipeline } from "node:stream/promises";
import type { Commit } from "../../domain/commit.ts";
import type { BlobReference } from "../../domain/event.ts";
import type { Blobs, Db } from "../../readmodels/scope.ts";
import { unlessMissing } from "../blobs/aged.ts";
import { model } from "../model.ts";
import type { Store } from "../store/store.ts";
import { Erased } from "../vault/erasure.ts";
import { sealOf, sealsOf, unseal } from "../vault/seal.ts";
import { assertReaches, broken, follow } from "./chain.ts";
import { commitPages, type Recorded, readLinks } from "./commits.ts";
import { GENESIS, readHead, type Tip } from "./head.ts";

/** Checks the chain, every vault entry and every blob, and refuses at the first position that fails. */
export async function verifyLog(store: Store, onProgress?: (position: number) => void): Promise<Tip> {
  const head = await readHead(store.db);
  const erased = new Erased();
  let tip = GENESIS;
  for await (const page of commitPages(store.db, 0, head.position)) {
    for (const recorded of page) {
      tip = follow(tip, recorded);
      await verifyContent(recorded, store, erased);
    }
    onProgress?.(tip.position);
  }
  assertReaches(tip, head);
  if (store.identity.logKind !== "sql") await verifyCopy(store, head);
  return tip;
}

async function verifyContent(recorded: Recorded, { db, blobs }: Store, erased: Erased) {
  await verifyEntries(recorded, db, erased);
  for (const { index, blob } of blobsOf(recorded)) {
    if (!(await isIntact(blob, blobs)))
      await assertErased(recorded.commit, index, { db, erased }, `the blob ${blob.id} is missing or changed`);
  }
}

export async function verifyEntries({ commit, entries }: Recorded, db: Db, erased: Erased): Promise<void> {
  let covered: boolean[] | undefined;
  for (const [index, seal] of sealsOf(commit).entries()) {
    const entry = entries?.[index];
    if (entry && sealOf(entry) !== seal) throw broken(commit.position, "its content does not match its seal");
    if (entry || !seal || covered?.[index]) continue;
    const why = "its content is missing from the vault, and no event erased it";
    covered = await assertErased(commit, index, { db, erased }, why);
  }
}

/** Refuses unless a later commit erased this entry. Answers that for each of the commit's entries. */
export async function assertErased(
  commit: Commit,
  index: number,
  { db, erased }: { db: Db; erased: Erased },
  why: string,
): Promise<boolean[]> {
  const known = erased.covers(commit);
  if (known[index]) return known;
  // The erasure may be newer than those that are known so far.
  await erased.load(db);
  const covered = erased.covers(commit);
  if (!covered[index]) throw broken(commit.position, why);
  return covered;
}

/** The blobs that a commit's content names, each with the index of its event. */
export const blobsOf = ({ commit, entries }: Recorded) =>
  unseal(commit, entries).flatMap(({ type, data }, index) =>
    (model.event(type).definition.blobs?.(data) ?? []).map((blob) => ({ index, blob })),
  );

async function isIntact({ id, sha256 }: BlobReference, blobs: Blobs): Promise<boolean> {
  const bytes = await blobs.open(id).catch(unlessMissing);
  if (!bytes) return false;
  const hash = createHash("sha256");
  await pipeline(bytes, hash);
  return hash.digest("hex") === sha256;
}

/** Where the truth is outside SQL, it must be a whole chain too, and the same one. */
async function verifyCopy({ db, log }: Store, head: Tip): Promise<void> {
  let tip = GENESIS;
  for await (const page of log.read(GENESIS)) {
    const copies = await readLinks(db, tip.position + 1, tip.position + page.length);
    for (const [index, link] of page.entries()) {
      if (tip.position === head.position) return;
      tip = follow(tip, link);
      if (copies[index]?.hash !== link.hash)
        throw broken(tip.position, "the event store and its copy differ");
    }
  }
  assertReaches(tip, head);
}
