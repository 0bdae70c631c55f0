import assert from "node:assert/strict";
import { join } from "node:path";
import { VIEWS_SCHEMA } from "../../src/db/schemas.ts";
import { caller } from "../../test/support/api.ts";
import { user } from "../../test/support/rip.ts";
import { compare, timed } from "../support/compare.ts";
import { newDatabase } from "../support/database.ts";
import { ACCOUNTS, anyMessage, fill, openThreads } from "../support/fill.ts";
import type { Section } from "../support/section.ts";
import { startPeer, startRiplog } from "../support/servers.ts";
import { assertAllAre, storedMessages } from "../support/stored.ts";

const THREADS = 1000;
const PEAK_MEMORY = join(import.meta.dirname, "../support/peak-memory.cjs");

export const section: Section = {
  summary: "making the read models anew from the log, on Postgres",
  async run({ quick, report }) {
    const [rounds, messages, growth] = quick ? [1, 20_000, 3] : [5, 100_000, 5];
    const [ours, theirs] = await Promise.all([riplogWith(messages), emmettWith(messages)]);
    const { riplog, emmett } = await compare(rounds, { riplog: ours.rebuild, emmett: theirs.rebuild });
    await ours.growTo(messages * growth);
    const larger = await ours.rebuild();

    const row = (name: string, count: number, { ms, peak }: { ms: number; peak: number }) => {
      const events = count + THREADS;
      return [name, events, ms / 1000, (events / ms) * 1000, peak || ""];
    };
    report.table(
      ["Rebuild", "events", "seconds", "a second", "peak MiB"],
      [
        row("Emmett, tuned", messages, emmett),
        row("rip projections rebuild", messages, riplog),
        row("rip projections rebuild", messages * growth, larger),
      ],
    );
    report.ratio("Rate against Emmett", emmett.ms / riplog.ms, { atLeast: 5 });
    report.ratio(`Peak memory with ${growth}x the log`, larger.peak / riplog.peak);
  },
};

/** The time is that of the whole command, the start of its process included. */
async function riplogWith(count: number) {
  const server = await startRiplog("postgres");
  const threads = await openThreads(server, THREADS);
  const admin = user(server);
  let messages = THREADS;
  const riplog = {
    async growTo(total: number) {
      await fill(server, total - messages, () => anyMessage(threads));
      messages = total;
    },
    async rebuild() {
      let peak = 0;
      const { ms } = await timed(async () => {
        // A process inherits the peak of the one that forks it, so a shell does that.
        const env = { NODE_OPTIONS: `--require ${JSON.stringify(PEAK_MEMORY)}` };
        const { code, stderr } = await admin.bash("rip projections rebuild || exit", { env });
        assert.equal(code, 0, stderr);
        peak = Number(stderr.trim().split("\n").at(-1)) / 1024;
      });
      assertAllAre(
        messages,
        await storedMessages(`${server.env.RIPLOG_DATABASE_URL}`, VIEWS_SCHEMA),
        "Riplog",
      );
      return { ms, peak };
    },
  };
  await riplog.growTo(count);
  return riplog;
}

async function emmettWith(messages: number) {
  const databaseUrl = await newDatabase();
  const { url } = await startPeer(new URL("../peers/emmett-rebuild.ts", import.meta.url), {
    DATABASE_URL: databaseUrl,
  });
  const ask = async (path: string, body = {}) => {
    const { status, bytes } = await caller(() => url).http("POST", path, { body });
    assert.equal(status, 200, `${bytes}`);
  };
  await ask("/fill", { accounts: ACCOUNTS, threads: THREADS, messagesEach: messages / THREADS });
  return {
    async rebuild() {
      const { ms } = await timed(() => ask("/rebuild"));
      assertAllAre(messages, await storedMessages(databaseUrl), "Emmett");
      return { ms, peak: 0 };
    },
  };
}
