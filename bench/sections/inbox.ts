import assert from "node:assert/strict";
import { newAccount } from "../../test/support/api.ts";
import { dataOf, fill, get, post } from "../support/fill.ts";
import { settled, sizesOf } from "../support/grown.ts";
import { reportGrowth } from "../support/growth.ts";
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
  // The cleared entries stay in the index until a vacuum.
  await settled(server.env);
  return { server, behind, upToDate };
}

type Filled = Awaited<ReturnType<typeof filled>>;

function readsOf(seconds: number) {
  const reading =
    (reader: "behind" | "upToDate", shows: number, filter = "") =>
    (on: Filled) =>
      load(on.server, { connections: 1, seconds }, async (send) => {
        const answer = await send(get(`/v0/inbox${filter}`, on[reader].apiKey));
        assert.equal(dataOf<{ thread_count: number }>(answer).thread_count, shows);
      });
  return {
    "every thread unread": reading("behind", 50),
    "most read, a few not": reading("upToDate", LEFT_UNREAD),
    "every thread unread, none within `since`": reading("behind", 0, "?since=0s"),
  };
}

export const section: Section = {
  summary: "an inbox read, as the store grows",
  async run({ quick, stores, report }) {
    const sizes = sizesOf(quick);
    for (const on of stores) {
      const both: [Filled, Filled] = [await filled(on, sizes[0]), await filled(on, sizes[1])];
      await reportGrowth(report, {
        on,
        of: "messages",
        sizes,
        stores: both,
        reads: readsOf(quick ? 0.25 : 2),
      });
      await stopServers();
    }
  },
};
