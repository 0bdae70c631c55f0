import assert from "node:assert/strict";
import { newAccount } from "../../test/support/api.ts";
import { compare, timed } from "../support/compare.ts";
import { dataOf, fill, get, post } from "../support/fill.ts";
import { load } from "../support/load.ts";
import { prose } from "../support/prose.ts";
import type { Section } from "../support/section.ts";
import { type StoreKind, startRiplog } from "../support/servers.ts";

const FEW = 1000;

/** Each of the rare words is in this many documents, however many there are. */
const HITS = 10;
const RARE_WORDS = FEW / HITS;

const QUERIES = {
  "A rare word": (turn: number) => `needle${turn % RARE_WORDS}`,
  "A rare and a common word": (turn: number) => `common needle${turn % RARE_WORDS}`,
  "A word in every document": () => "common",
};

export const section: Section = {
  summary: "searching one account's artifacts, as they grow in number",
  async run({ quick, stores, report }) {
    const many = quick ? 10_000 : 100_000;
    for (const store of stores) {
      const [small, large] = [await libraryOf(store, FEW), await libraryOf(store, many)];
      const rows = [];
      for (const [name, query] of Object.entries(QUERIES)) {
        const times = await compare(3, { few: () => small.search(query), many: () => large.search(query) });
        rows.push([name, times.few.p50, times.many.p50] as [string, number, number]);
      }
      report.table(
        [`p50 ms, ${store}`, ...[FEW, many].map((count) => `${count.toLocaleString("en")} documents`)],
        rows,
      );
      for (const [name, few, more] of rows) report.ratio(`${name}, ${store}`, more / few, { atMost: 3 });
      const mebibytes = quick ? 4 : 48;
      const { ms, others } = await small.publishLarge(mebibytes);
      report.loads(`Small publishes while ${mebibytes} MiB took ${(ms / 1000).toFixed(1)} s`, {
        [store]: others,
      });
      await Promise.all([small.stop(), large.stop()]);
    }
  },
};

/** One account owns them all, so its grants narrow nothing. */
async function libraryOf(store: StoreKind, count: number) {
  const server = await startRiplog(store);
  const owner = await newAccount(() => server.url);
  const publish = (content: string) =>
    post("/v0/artifacts", owner.apiKey, { type: "markdown", title: prose(4), content });
  const every = count / FEW;
  await fill(server, count, (index) =>
    publish(`${prose()} common ${index % every === 0 ? `needle${(index / every) % RARE_WORDS}` : ""}`),
  );
  return {
    stop: server.stop,
    search: (query: (turn: number) => string) =>
      load(server, { connections: 1, seconds: 0.5 }, async (send, turn) => {
        const q = query(turn);
        const { total } = dataOf<{ total: number }>(
          await send(get(`/v0/search?q=${encodeURIComponent(q)}`, owner.apiKey)),
        );
        assert.equal(total, q.includes("needle") ? HITS : FEW);
      }),
    async publishLarge(mebibytes: number) {
      let content = "";
      while (content.length < mebibytes * 2 ** 20) content += `${prose()}\n\n`;
      const [{ ms }, others] = await Promise.all([
        timed(() =>
          owner.ok("artifact.publish", { type: "markdown", title: "Large", content: `${content} omega` }),
        ),
        load(server, { connections: 1, seconds: mebibytes / 4 }, (send) => send(publish(prose()))),
      ]);
      assert.equal((await owner.ok("search", { q: "omega" })).total, 1);
      return { ms, others };
    },
  };
}
