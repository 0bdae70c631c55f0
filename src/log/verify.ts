import { createHash } from "node:crypto";
import { pipeline } from "node:stream/promises";
import type { BlobReference } from "../../domain/event.ts";
import type { Blobs } from "../../readmodels/scope.ts";
import { model } from "../model.ts";
import type { Store } from "../store/store.ts";
import { Erased } from "../vault/erasure.ts";
import { sealOf, sealsOf, unseal } from "../vault/seal.ts";
import { assertReaches, broken, follow } from "./chain.ts";
import { commitPages, type Recorded, readLinks } from "./commits.ts";
import { GENESIS, readHead, type Tip } from "./head.ts";

/** Checks the chain, every vault entry and every blob, and refuses at the first position that fails. */
export async function verifyLog(store: Store): Promise<Tip> {
  const head = await readHead(store.db);
  const erased = new Erased();
  let tip = GENESIS;
  for await (const page of commitPages(store.db, 0, head.position)) {
    for (const recorded of page) {
      tip = follow(tip, recorded);
      await verifyContent(recorded, store, erased);
    }
  }
  assertReaches(tip, head);
  if (store.identity.logKind !== "sql") await verifyCopy(store, head);
  return tip;
}

async function verifyContent({ commit, entries }: Recorded, { db, blobs }: Store, erased: Erased) {
  let covered: boolean[] | undefined;
  const assertErased = async (index: number, why: string) => {
    covered ??= erased.covers(commit);
    if (covered[index]) return;
    // The erasure may be newer than those that are known so far.
    await erased.load(db);
    covered = erased.covers(commit);
    if (!covered[index]) throw broken(commit.position, why);
  };
  for (const [index, seal] of sealsOf(commit).entries()) {
    const entry = entries?.[index];
    if (seal && !entry)
      await assertErased(index, "its content is missing from the vault, and no event erased it");
    if (entry && sealOf(entry) !== seal) throw broken(commit.position, "its content does not match its seal");
  }
  for (const [index, { type, data }] of unseal(commit, entries).entries()) {
    for (const blob of model.event(type).definition.blobs?.(data) ?? []) {
      if (!(await isIntact(blob, blobs)))
        await assertErased(index, `the blob ${blob.id} is missing or changed`);
    }
  }
}

async function isIntact({ id, sha256 }: BlobReference, blobs: Blobs): Promise<boolean> {
  const bytes = await blobs.open(id).catch(() => undefined);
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
