import { LRUCache } from "lru-cache";
import { Refusal } from "../../domain/errors.ts";
import type { BlobReference } from "../../domain/event.ts";
import { unlessMissing } from "../blobs/aged.ts";
import { measuring } from "../blobs/store.ts";
import { assertReaches, follow } from "../log/chain.ts";
import { commitPages, type Recorded } from "../log/commits.ts";
import { GENESIS, readHead, type Tip } from "../log/head.ts";
import { assertErased, blobsOf, verifyEntries } from "../log/verify.ts";
import { FORMAT } from "../store/format.ts";
import type { Store } from "../store/store.ts";
import { wrappedKey } from "../vault/data-key.ts";
import { Erased } from "../vault/erasure.ts";
import type { Part } from "./parts.ts";

/** A copy shares its source's blob, which is sent once if it is among this many latest ones. */
const BLOBS_REMEMBERED = 100_000;

/**
 * A store as the parts of a backup, verified as they are read. It holds no lock and no snapshot: commits never
 * change, and where content has gone meanwhile, the backup goes on as far as the commit that erased it.
 */
export async function* dump(store: Store): AsyncGenerator<Part> {
  try {
    yield* new Dump(store).parts();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    yield { kind: "failure", code: error.code, message: error.message };
  }
}

class Dump {
  readonly #erased = new Erased();
  readonly #sent = new LRUCache<string, true>({ max: BLOBS_REMEMBERED });
  #tip: Tip = GENESIS;

  constructor(private readonly store: Store) {}

  async *parts(): AsyncGenerator<Part> {
    const { db } = this.store;
    const head = await readHead(db);
    await this.#erased.load(db);
    const { release, position } = head;
    yield { kind: "header", format: FORMAT, release, dataKey: await wrappedKey(db), position };
    yield* this.#through(head);
    // Once more for what was written meanwhile, and after that only while an erasure calls for it.
    do yield* this.#through(await readHead(db));
    while (this.#erased.through > this.#tip.position);
    yield { kind: "end", tip: this.#tip };
  }

  async *#through(head: Tip): AsyncGenerator<Part> {
    const { db } = this.store;
    for await (const page of commitPages(db, this.#tip.position, head.position)) {
      for (const recorded of page) {
        this.#tip = follow(this.#tip, recorded);
        await verifyEntries(recorded, db, this.#erased);
        for (const { index, blob } of blobsOf(this.#erased.applyTo(recorded)))
          if (!this.#sent.get(blob.id)) yield* this.#blob(blob, recorded, index);
      }
      yield { kind: "commits", page: page.map((recorded) => this.#erased.applyTo(recorded)) };
    }
    assertReaches(this.#tip, head);
  }

  /** A blob may be erased before it is opened, or while it is read. */
  async *#blob({ id, sha256 }: BlobReference, { commit }: Recorded, index: number): AsyncGenerator<Part> {
    const { db, blobs } = this.store;
    const opened = await blobs.open(id).catch(unlessMissing);
    let problem = "is missing or changed";
    if (opened) {
      const { bytes, measured } = measuring(opened);
      async function* untilBroken() {
        try {
          yield* bytes;
        } catch (error) {
          problem = `could not be read (${(error as Error).message})`;
        }
      }
      try {
        yield { kind: "blob", id, bytes: untilBroken() };
      } finally {
        opened.destroy();
      }
      if (measured().sha256 === sha256) return void this.#sent.set(id, true);
    }
    await assertErased(commit, index, { db, erased: this.#erased }, `the blob ${id} ${problem}`);
  }
}
