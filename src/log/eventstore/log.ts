import { refuse } from "../../../domain/errors.ts";
import type { Transactor } from "../../db/database.ts";
import { runSteps } from "../../db/steps.ts";
import { broken, follow } from "../chain.ts";
import type { EventLog } from "../event-log.ts";
import { rethrowFenced, type Tip } from "../head.ts";
import { Assembly, recordsOf } from "./records.ts";
import { SWEEP, stage } from "./staging.ts";
import type { Stream } from "./stream.ts";

const PAGE_RECORDS = 500;

export const streamName = (logId: string) => `riplog-${logId}`;

/**
 * The log is one stream of an event store. Content is committed on `pool`, apart from any transaction that
 * `append` is handed, so a pool of one connection must not be lent to such a transaction.
 */
export function eventStoreLog(url: string, logId: string, pool: Transactor): EventLog {
  // Offline reads never use the event store, and so never pay for loading its client.
  let opened: Promise<Stream> | undefined;
  const open = () => {
    opened ??= import("./stream.ts").then(({ Stream }) => new Stream(url, streamName(logId)));
    return opened;
  };

  return {
    async append(db, batch) {
      const stream = await open();
      const records = batch.links.flatMap(recordsOf);
      await stream.admit(records);
      await runSteps(pool, [stage(batch)]);
      let appended = false;
      try {
        await db.transaction(async (inside) => {
          await runSteps(inside, [...batch.steps, [SWEEP]]).catch(rethrowFenced);
          await stream.append(batch.after.records, records);
          appended = true;
        });
      } catch (cause) {
        if (!appended) throw cause;
        // Any other error would have the batch decided again, or its blobs removed.
        const message = "The write is in the event store, but the database did not confirm it.";
        throw Object.assign(refuse("OUTCOME_UNKNOWN", message), { cause });
      }
    },

    async *read(after) {
      const stream = await open();
      await assertHolds(stream, after);
      const assembly = new Assembly();
      let tip = after;
      for (let from = after.records; ; from += PAGE_RECORDS) {
        const records = await stream.read(from, PAGE_RECORDS);
        const links = records.flatMap((record) => assembly.add(record) ?? []);
        tip = links.reduce(follow, tip);
        if (links.length > 0) yield links;
        if (records.length < PAGE_RECORDS) break;
      }
      if (assembly.unfinished)
        throw broken(tip.position + 1, "the stream ends in records of no whole commit");
    },

    async close() {
      await opened?.then(
        (stream) => stream.close(),
        () => {},
      );
    },
  };
}

async function assertHolds(stream: Stream, { position, hash, records }: Tip): Promise<void> {
  if (records === 0) return;
  const [last] = await stream.read(records - 1, 1);
  if (last?.metadata?.hash === hash) return;
  throw refuse("STORE_MISMATCH", `The event store does not hold the commit that is at position ${position}.`);
}
