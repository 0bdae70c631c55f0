import assert from "node:assert/strict";
import { newAccount } from "../../test/support/api.ts";
import { compare, timed } from "../support/compare.ts";
import { Connection } from "../support/connection.ts";
import { post } from "../support/fill.ts";
import type { Section } from "../support/section.ts";
import { type StoreKind, startRiplog } from "../support/servers.ts";

const FEW = 100;
const MANY = 100_000;
const PER_APPEND = 1000;

const manifest = {
  slug: "coach",
  display: { displayName: "Coach" },
  brain: { artifacts: [{ alias: "soul", role: "soul" }] },
  memoryTables: [{ slug: "notes", scope: "shared", default: true, schema: [{ name: "note", type: "text" }] }],
  memoryArtifacts: [{ alias: "journal", scope: "operator-private" }],
};

export const section: Section = {
  summary: "loading an agent with little memory and with much",
  async run({ quick, stores, report }) {
    for (const kind of stores) {
      const [few, many] = [await remembering(kind, FEW), await remembering(kind, MANY)];
      const loads = { few: few.connect(), many: many.connect() };
      const times = await compare(quick ? 31 : 101, { few: loads.few.time, many: loads.many.time });
      for (const { close } of Object.values(loads)) close();
      for (const { server } of [few, many]) await server.stop();
      report.table(
        [`A load, ${kind}`, "ms"],
        [
          [`${FEW} rows`, times.few.ms],
          [`${MANY.toLocaleString("en")} rows`, times.many.ms],
        ],
      );
      report.ratio(`Much memory against little, ${kind}`, times.many.ms / times.few.ms, { atMost: 2 });
    }
  },
};

/** Each size has a store of its own, so that the small table is not read through the large one's indexes. */
async function remembering(kind: StoreKind, count: number) {
  const server = await startRiplog(kind);
  const owner = await newAccount(() => server.url);
  const content = "Ask who would pay for it.\n".repeat(200);
  await owner.ok("artifact.publish", { type: "markdown", title: "Soul", alias: "soul", content });
  await owner.ok("agent.publish", { manifest });
  const loaded = await owner.ok("agent.load", { agent: manifest.slug });
  if (!("layers" in loaded)) throw new Error("The load began no session");
  const artifact = `${loaded.layers.shared.tables[0]?.artifactId}`;
  for (let done = 0; done < count; done += PER_APPEND) {
    const length = Math.min(PER_APPEND, count - done);
    const rows = Array.from({ length }, (_, n) => ({ note: `Pitch ${done + n} named no buyer.` }));
    await owner.ok("table.append", { artifact, rows });
  }

  const request = post(`/v0/agents/${manifest.slug}/sessions`, owner.apiKey, {});
  return {
    server,
    connect() {
      const connection = new Connection(Number(new URL(server.url).port));
      async function load() {
        const [table] = JSON.parse(`${(await connection.send(request)).body}`).data.layers.shared.tables;
        assert.deepEqual([table.rowCount, table.rows.length], [count, 50]);
      }
      return { time: () => timed(load), close: () => connection.close() };
    },
  };
}
