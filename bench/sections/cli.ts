import assert from "node:assert/strict";
import { join } from "node:path";
import { user } from "../../test/support/rip.ts";
import { compare, timed } from "../support/compare.ts";
import { anyMessage, fill, openThreads, withHeader } from "../support/fill.ts";
import { prose } from "../support/prose.ts";
import type { Report } from "../support/report.ts";
import type { Section } from "../support/section.ts";
import { type Riplog, type StoreKind, startRiplog } from "../support/servers.ts";

const BARE_SCRIPT = join(import.meta.dirname, "../peers/one-request.cjs");
const RUN_LENGTH = 20;

export const section: Section = {
  summary: "a whole rip call, from the start of its process to the end",
  async run({ quick, report }) {
    await againstBareScript(report, quick ? 31 : 101);
    for (const [kind, atMost] of [
      ["postgres", 2],
      ["embedded", 8],
    ] as const) {
      const { online, offline } = await auditOfRun(kind, quick ? 2_000 : 20_000, quick ? 5 : 21);
      report.table(
        [`audit --run, ${kind}`, "ms"],
        [
          ["online", online.ms],
          ["offline", offline.ms],
        ],
      );
      report.ratio(`Offline against online, ${kind}`, offline.ms / online.ms, { atMost });
    }
  },
};

/** A user whose identity is on disk, as after `rip account create`, with a thread to read and one to write in. */
async function signedIn(server: Riplog) {
  const me = user(server);
  await me.ok("account create --alias editor");
  await me.ok("account create --alias scout");
  const open = async (): Promise<string> =>
    (await me.ok(["--agent", "scout", "msg", "send", prose(), "--to", "editor"])).thread_id;
  const identities: Record<string, { alias: string; apiKey: string }> = (
    await import(join(me.configDir, "identities.json"), { with: { type: "json" } })
  ).default;
  const apiKey = Object.values(identities).find(({ alias }) => alias === "scout")?.apiKey ?? "";
  return { ...me, apiKey, open };
}

async function againstBareScript(report: Report, rounds: number) {
  const server = await startRiplog("postgres");
  const me = await signedIn(server);
  const [read, written] = [await me.open(), await me.open()];
  const rip = (...args: string[]) => timed(() => me.ok(["--agent", "scout", ...args]));
  const bare = (thread: string, ...body: string[]) =>
    timed(async () => {
      const url = `${server.url}/v0/threads/${thread}/messages`;
      const { envelope } = await me.run(process.execPath, [BARE_SCRIPT, url, me.apiKey, ...body]);
      assert.ok(envelope.ok, envelope.message);
    });
  const { ripRead, bareRead, ripWrite, bareWrite } = await compare(rounds, {
    ripRead: () => rip("msg", "list", "--thread", read),
    bareRead: () => bare(read),
    ripWrite: () => rip("msg", "send", prose(), "--thread", written),
    bareWrite: () => bare(written, prose()),
  });
  report.table(
    ["One call", "rip ms", "bare node:http ms"],
    [
      ["msg list", ripRead.ms, bareRead.ms],
      ["msg send", ripWrite.ms, bareWrite.ms],
    ],
  );
  report.ratio("A read against the bare script", ripRead.ms / bareRead.ms, { atMost: 1.15 });
  report.ratio("A write against the bare script", ripWrite.ms / bareWrite.ms, { atMost: 1.15 });
  await server.stop();
}

/** The same command with the server up and with it stopped, as a user meets it: no flag says which. */
async function auditOfRun(kind: StoreKind, commits: number, calls: number) {
  const server = await startRiplog(kind);
  const me = await signedIn(server);
  const threads = await openThreads(server, 100);
  await fill(server, commits, () => anyMessage(threads));
  const { run_id: run } = await me.ok("--agent scout run start");
  const mine = [{ id: await me.open(), apiKeys: [me.apiKey, me.apiKey] satisfies [string, string] }];
  await fill(server, RUN_LENGTH - 1, () => withHeader(anyMessage(mine), "x-rip-run", run));
  const audit = (offline: boolean) => () =>
    timed(async () => {
      const { envelope } = await me.rip(`--json --agent scout audit --run ${run}`);
      assert.equal(envelope.data?.attempts.length, RUN_LENGTH, envelope.message);
      assert.equal(envelope.offline ?? false, offline);
    });
  const { online } = await compare(calls, { online: audit(false) });
  await server.stop();
  return { online, ...(await compare(calls, { offline: audit(true) })) };
}
