import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import sql from "sql-template-tag";
import { Refusal, refuse } from "../../domain/errors.ts";
import { VIEWS_SCHEMA } from "../db/schemas.ts";
import { restoreCopy } from "../log/eventstore/copy.ts";
import { model } from "../model.ts";
import { rebuild } from "../projector/rebuild.ts";
import { finishErasures } from "../vault/eraser.ts";
import { catchUp } from "./recover.ts";
import { claimRelease, RELEASE } from "./release.ts";
import type { Store } from "./store.ts";

const LOG_EVERY_MS = 2000;

/** Brings a store up to this release, and finishes what its last server left undone. */
export class Upgrade {
  done = false;
  /** Unknown while another node is the one that rebuilds. */
  #replayed: number | undefined;

  constructor(
    private readonly store: Store,
    private readonly logger: Pick<Logger, "info">,
  ) {}

  /** It has a log to replay, which takes long enough for clients to be told. */
  async isLong(): Promise<boolean> {
    return (await this.#needsRebuild()) && this.store.present.head.position > 0;
  }

  /** The answer to every call until it is done. */
  get refusal(): Refusal {
    const total = this.store.present.head.position;
    const replayed = this.#replayed && Math.min(this.#replayed, total);
    const progress = replayed === undefined ? "" : `: ${replayed} of ${total} commits are replayed`;
    return refuse("REBUILDING", `The read models are being rebuilt${progress}.`, { replayed, total });
  }

  async run(): Promise<void> {
    const { store } = this;
    await restoreCopy(store, "ends");
    while (await this.#needsRebuild()) await this.#rebuild();
    if (store.present.head.release !== RELEASE) await store.db.transaction(claimRelease);
    await catchUp(store);
    await finishErasures(store);
    this.done = true;
  }

  /** The read models are missing, or were made by another release. */
  async #needsRebuild(): Promise<boolean> {
    const { db, present } = this.store;
    await present.refresh();
    const tables = await db.query(sql`select from pg_tables where schemaname = ${VIEWS_SCHEMA}`);
    return present.head.views !== model.version || tables.length < model.tables.length;
  }

  async #rebuild(): Promise<void> {
    const total = this.store.present.head.position;
    let loggedAt = 0;
    const onProgress = (position: number) => {
      this.#replayed = position;
      if (position < total && Date.now() - loggedAt < LOG_EVERY_MS) return;
      loggedAt = Date.now();
      this.logger.info({ position, total }, "Rebuilding the read models");
    };
    try {
      await rebuild(this.store, { onProgress });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "REBUILD_RUNNING")) throw error;
      await sleep(200);
    }
  }
}
