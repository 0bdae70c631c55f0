import assert from "node:assert/strict";
import { newStore } from "../../test/support/store.ts";
import { dataOf, get } from "../support/fill.ts";
import { type Grown, grown, restored, sizesOf } from "../support/grown.ts";
import { reportGrowth } from "../support/growth.ts";
import { load } from "../support/load.ts";
import { STEPS } from "../support/long-log.ts";
import type { Section } from "../support/section.ts";
import { type StoreKind, startPeer, startRiplog, stopServers } from "../support/servers.ts";

const STAND_IN = "EventStoreDB (stand-in)";

async function storeOf(kind: StoreKind | typeof STAND_IN, commits: number): Promise<Grown> {
  if (kind !== STAND_IN) return grown(kind, commits);
  const standIn = await startPeer(new URL("../peers/eventstore.ts", import.meta.url));
  return restored({ ...(await newStore("postgres")), RIPLOG_EVENTSTORE_URL: standIn.url }, commits);
}

type Served = Grown & { url: string };

/** Each read answers a `list` that `holds` so many items. */
function readsOf(seconds: number) {
  const reading = (path: (of: Grown["subjects"]) => string, list: string, holds: number) => (on: Served) =>
    load(on, { connections: 1, seconds }, async (send) => {
      const answer = dataOf<Record<string, unknown[]>>(await send(get(path(on.subjects), on.owner.apiKey)));
      assert.equal(answer[list]?.length, holds);
    });
  return {
    "audit --run": reading(({ run }) => `/v0/audit?run=${run}`, "attempts", STEPS + 1),
    "replay --run": reading(({ run }) => `/v0/runs/${run}/replay`, "steps", STEPS + 1),
    explain: reading(({ artifact }) => `/v0/explain?subject=artifact:${artifact}`, "blockers", 0),
    "undo --dry-run": reading(({ run }) => `/v0/runs/${run}/undo`, "changes", 1),
  };
}

export const section: Section = {
  summary: "audit, replay, explain and the preview of an undo, as the log grows",
  async run({ quick, stores, report }) {
    const sizes = sizesOf(quick);
    for (const on of stores.includes("postgres") ? ([...stores, STAND_IN] as const) : stores) {
      async function served(commits: number): Promise<Served> {
        const store = await storeOf(on, commits);
        return { ...store, url: (await startRiplog(store.env)).url };
      }
      const both: [Served, Served] = [await served(sizes[0]), await served(sizes[1])];
      await reportGrowth(report, { on, of: "commits", sizes, stores: both, reads: readsOf(quick ? 0.2 : 1) });
      await stopServers();
    }
  },
};
