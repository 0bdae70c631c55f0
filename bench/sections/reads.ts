import assert from "node:assert/strict";
import { newAccount } from "../../test/support/api.ts";
import { compare } from "../support/compare.ts";
import { anyOf, get } from "../support/fill.ts";
import { settled } from "../support/grown.ts";
import { load } from "../support/load.ts";
import { prose } from "../support/prose.ts";
import type { Section } from "../support/section.ts";
import { startPeer, startRiplog } from "../support/servers.ts";

const READERS = 20;

/** The threads in an inbox, the messages of a page, and the rows of one. */
const PAGE = 50;

/** An account with an artifact, a table, a long thread and an inbox of its own. */
async function reader(url: string) {
  const [me, other] = [await newAccount(() => url), await newAccount(() => url)];
  const times = <Each>(make: () => Each) => Array.from({ length: PAGE }, make);
  const opened = await Promise.all(times(() => other.ok("msg.send", { to: [me.id], body: prose() })));
  const thread = anyOf(opened).thread_id;
  await Promise.all(times(() => other.ok("msg.send", { thread, body: prose() })));
  const { id: artifact } = await me.ok("artifact.publish", {
    type: "text",
    title: prose(4),
    content: prose(),
  });
  const { id: table } = await me.ok("artifact.publish", { type: "table", title: "Leads", schema: [] });
  const rows = times(() => ({ company: prose(2), score: Math.round(Math.random() * 100), note: prose(20) }));
  await me.ok("table.append", { artifact: table, rows });
  const paths = {
    artifact: `/v0/artifacts/${artifact}`,
    inbox: "/v0/inbox",
    "thread page": `/v0/threads/${thread}/messages`,
    rows: `/v0/artifacts/${table}/rows`,
  };
  return { apiKey: me.apiKey, paths };
}

/** What each answer names once for every item. */
const ITEMS = {
  artifact: { mark: '"visibility"', count: 1 },
  inbox: { mark: '"last_body_preview"', count: PAGE },
  "thread page": { mark: '"body"', count: PAGE },
  rows: { mark: '"company"', count: PAGE },
};

export const section: Section = {
  summary: "the commonest reads over HTTP, against a bare Fastify route with the same query, on Postgres",
  async run({ quick, report }) {
    const [rounds, seconds] = quick ? [3, 0.5] : [5, 1];
    const riplog = await startRiplog("postgres");
    const readers = await Promise.all(Array.from({ length: READERS }, () => reader(riplog.url)));
    await settled(riplog.env);
    const bare = await startPeer(new URL("../peers/bare-reads.ts", import.meta.url), {
      DATABASE_URL: riplog.env.RIPLOG_DATABASE_URL,
    });
    for (const connections of [1, 64]) {
      const measured: [string, number, number][] = [];
      for (const name of Object.keys(ITEMS) as (keyof typeof ITEMS)[]) {
        const reading = (server: { url: string }) => () =>
          load(server, { connections, seconds }, async (send, index) => {
            const { apiKey, paths } = anyOf(readers);
            const { body } = await send(get(paths[name], apiKey));
            if (index === 0) assert.equal(`${body}`.split(ITEMS[name].mark).length - 1, ITEMS[name].count);
          });
        const { ours, theirs } = await compare(rounds, { ours: reading(riplog), theirs: reading(bare) });
        assert.equal(ours.failed + theirs.failed, 0, "A read failed.");
        measured.push([name, ours.rate, theirs.rate]);
      }
      report.table([`A second, at ${connections}`, "Riplog", "bare route"], measured);
      for (const [name, ours, theirs] of measured)
        report.ratio(`${name}, at ${connections}`, ours / theirs, { atLeast: 0.7 });
    }
  },
};
