import assert from "node:assert/strict";
import { newStore } from "../../test/support/store.ts";
import { compare, timed } from "../support/compare.ts";
import { query } from "../support/database.ts";
import { dataOf, get } from "../support/fill.ts";
import { load } from "../support/load.ts";
import { longLog } from "../support/long-log.ts";
import type { Section } from "../support/section.ts";
import { type StoreKind, startPeer, startRiplog, stopServers } from "../support/servers.ts";

const STEPS = 20;

const STAND_IN = "EventStoreDB (stand-in)";

async function storeOf(kind: StoreKind | typeof STAND_IN) {
  if (kind !== STAND_IN) return newStore(kind);
  const standIn = await startPeer(new URL("../peers/eventstore.ts", import.meta.url));
  return { ...(await newStore("postgres")), RIPLOG_EVENTSTORE_URL: standIn.url };
}

async function filled(kind: StoreKind | typeof STAND_IN, commits: number) {
  const env: NodeJS.ProcessEnv = await storeOf(kind);
  const made = await longLog(env, commits, STEPS);
  // Postgres would begin this within a minute, and then in the middle of a measurement.
  if (env.RIPLOG_DATABASE_URL) await query(env.RIPLOG_DATABASE_URL, "vacuum analyze");
  return { server: await startRiplog(env), ...made };
}

type Filled = Awaited<ReturnType<typeof filled>>;

const READS = [
  {
    name: "audit --run",
    path: ({ run }: Filled) => `/v0/audit?run=${run}`,
    list: "attempts",
    holds: STEPS + 1,
  },
  {
    name: "replay --run",
    path: ({ run }: Filled) => `/v0/runs/${run}/replay`,
    list: "steps",
    holds: STEPS + 1,
  },
  {
    name: "explain",
    path: ({ artifact }: Filled) => `/v0/explain?subject=artifact:${artifact}`,
    list: "blockers",
    holds: 0,
  },
  { name: "undo --dry-run", path: ({ run }: Filled) => `/v0/runs/${run}/undo`, list: "changes", holds: 1 },
];

const reading =
  (on: Filled, { path, list, holds }: (typeof READS)[number], seconds: number) =>
  () =>
    load(on.server, { connections: 1, seconds }, async (send) => {
      const answer = dataOf<Record<string, unknown[]>>(await send(get(path(on), on.apiKey)));
      assert.equal(answer[list]?.length, holds);
    });

export const section: Section = {
  summary: "audit, replay, explain and the preview of an undo, as the log grows",
  async run({ quick, stores, report }) {
    const [few, many] = quick ? [1000, 30_000] : [10_000, 1_000_000];
    const sizes = [few, many].map((size) => size.toLocaleString("en"));
    for (const store of stores.includes("postgres") ? ([...stores, STAND_IN] as const) : stores) {
      const { ms } = await timed(async () => {
        const [small, large] = [await filled(store, few), await filled(store, many)];
        const measured = [];
        for (const read of READS) {
          const seconds = quick ? 0.2 : 1;
          const figures = await compare(3, {
            small: reading(small, read, seconds),
            large: reading(large, read, seconds),
          });
          assert.equal(figures.small.failed + figures.large.failed, 0, "A read failed.");
          measured.push({ name: read.name, small: figures.small.p50, large: figures.large.p50 });
        }
        report.table(
          [`${store}, p50 ms`, ...sizes.map((size) => `${size} commits`)],
          measured.map(({ name, small, large }) => [name, small, large]),
        );
        for (const { name, small, large } of measured)
          report.ratio(`${store}, ${name}, ${sizes[1]} against ${sizes[0]}`, large / small, { atMost: 2 });
      });
      await stopServers();
      report.note(`That took ${Math.round(ms / 1000)} s, filling included.`);
    }
  },
};
