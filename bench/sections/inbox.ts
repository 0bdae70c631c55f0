import assert from "node:assert/strict";
import { newAccount } from "../../test/support/api.ts";
import { compare } from "../support/compare.ts";
import { query } from "../support/database.ts";
import { fill, post } from "../support/fill.ts";
import { load } from "../support/load.ts";
import { prose } from "../support/prose.ts";
import type { Section } from "../support/section.ts";
import { type StoreKind, startRiplog, stopServers } from "../support/servers.ts";

/** The threads grow in number with the messages, and both readers are in every one. */
const MESSAGES_PER_THREAD = 10;
const LEFT_UNREAD = 5;

/** A server on which `behind` has cleared nothing, and `upToDate` all but a few threads. */
async function filled(store: StoreKind, messages: number) {
  const server = await startRiplog(store);
  const account = () => newAccount(() => server.url);
  const [writer, behind, upToDate] = await Promise.all([account(), account(), account()]);
  const threads: string[] = [];
  const count = messages / MESSAGES_PER_THREAD;
  await load(server, { connections: 256, turns: count, seconds: 3600 }, async (send) => {
    const input = { to: [behind.id, upToDate.id], body: prose() };
    const { body } = await send(post("/v0/messages", writer.apiKey, input));
    threads.push(JSON.parse(`${body}`).data.thread_id);
  });
  await fill(server, messages - count, (index) =>
    post(`/v0/threads/${threads[index % count]}/messages`, writer.apiKey, { body: prose() }),
  );
  const read = threads
    .filter((_, index) => index % (count / LEFT_UNREAD) !== 0)
    .map((subject_id) => ({ subject_type: "thread" as const, subject_id }));
  while (read.length > 0) await upToDate.ok("inbox.clear", { items: read.splice(0, 200) });
  // The cleared entries stay in the index until a vacuum, which Postgres would begin within a minute.
  if (server.env.RIPLOG_DATABASE_URL) await query(server.env.RIPLOG_DATABASE_URL, "vacuum analyze");
  return { server, behind, upToDate };
}

type Filled = Awaited<ReturnType<typeof filled>>;

const READS = [
  { name: "every thread unread", reader: "behind", filter: "", shows: 50 },
  { name: "most read, a few not", reader: "upToDate", filter: "", shows: LEFT_UNREAD },
  { name: "every thread unread, none within `since`", reader: "behind", filter: "?since=0s", shows: 0 },
] as const;

function reading(on: Filled, { reader, filter, shows }: (typeof READS)[number], seconds: number) {
  const headers = { authorization: `Bearer ${on[reader].apiKey}` };
  return () =>
    load(on.server, { connections: 1, seconds }, async (send) => {
      const { body } = await send({ method: "GET", path: `/v0/inbox${filter}`, headers });
      assert.equal(JSON.parse(`${body}`).data.thread_count, shows);
    });
}

export const section: Section = {
  summary: "an inbox read, as the store grows",
  async run({ quick, stores, report }) {
    const [few, many] = quick ? [1000, 30_000] : [10_000, 1_000_000];
    const sizes = [few, many].map((size) => size.toLocaleString("en"));
    for (const store of stores) {
      const [small, large] = [await filled(store, few), await filled(store, many)];
      const measured = [];
      for (const read of READS) {
        const seconds = quick ? 0.25 : 2;
        const figures = await compare(3, {
          small: reading(small, read, seconds),
          large: reading(large, read, seconds),
        });
        assert.equal(figures.small.failed + figures.large.failed, 0, "A read failed.");
        measured.push({ name: read.name, small: figures.small.p50, large: figures.large.p50 });
      }
      report.table(
        [`${store}, p50 ms`, ...sizes.map((size) => `${size} messages`)],
        measured.map(({ name, small, large }) => [name, small, large]),
      );
      for (const { name, small, large } of measured)
        report.ratio(`${store}, ${name}, ${sizes[1]} against ${sizes[0]}`, large / small, { atMost: 2 });
      await stopServers();
    }
  },
};
