// npm run soak -- [--store postgres|embedded] [--minutes N]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { caller } from "../test/support/api.ts";
import { user } from "../test/support/rip.ts";
import { percentile } from "./support/compare.ts";
import { query } from "./support/database.ts";
import { anyMessage, anyOf, dataOf, get, openThreads, post, withHeader } from "./support/fill.ts";
import { load, type Send } from "./support/load.ts";
import { describeMachine } from "./support/machine.ts";
import { prose } from "./support/prose.ts";
import { Report } from "./support/report.ts";
import { type Riplog, startRiplog, stopServers } from "./support/servers.ts";

const SAMPLES = 20;
const MIB = 1024 * 1024;

const { values } = parseArgs({
  options: { store: { type: "string", default: "postgres" }, minutes: { type: "string", default: "20" } },
});
const store = values.store === "embedded" ? "embedded" : "postgres";
const report = new Report();
report.note(await describeMachine());

const server = await startRiplog(store);
const threads = await openThreads(server, 1000);
const tables: { apiKey: string; rows: string; row: string }[] = [];
for (const { apiKeys } of threads.slice(0, 50)) {
  const owner = caller(() => server.url, apiKeys[0]);
  const { id } = await owner.ok("artifact.publish", { type: "table", title: "Soak", schema: [] });
  const [row] = await owner.ok("table.append", { artifact: id, rows: [{ note: prose() }] });
  tables.push({ apiKey: apiKeys[0], rows: `/v0/artifacts/${id}/rows`, row: `${row?.id}` });
}

/** Of twenty turns, ten add a message under a key, two add a row, two overwrite one, five read, and one may erase. */
async function turn(send: Send, index: number) {
  const { apiKey, rows, row } = anyOf(tables);
  const { id, apiKeys } = anyOf(threads);
  const step = index % 20;
  if (step < 10) return send(withHeader(anyMessage(threads), "idempotency-key", crypto.randomUUID()));
  if (step < 12) return send(post(rows, apiKey, { rows: [{ note: prose() }] }));
  if (step < 14)
    return send({ ...post(`${rows}/${row}`, apiKey, { data: { note: prose() } }), method: "PUT" });
  if (step < 16) return send(get(`${rows}?limit=10`, apiKey));
  if (step < 18) return send(get(`/v0/threads/${id}/messages?limit=10`, apiKeys[0]));
  if (step < 19 || index % 200 !== 19) return send(get("/v0/inbox?limit=10", apiKeys[1]));
  const draft = await send(post("/v0/artifacts", apiKey, { type: "text", title: "Draft", content: prose() }));
  return send({ ...get(`/v0/artifacts/${dataOf<{ id: string }>(draft).id}`, apiKey), method: "DELETE" });
}

const numberFrom = (program: string, args: string[]) => Number.parseInt(`${execFileSync(program, args)}`, 10);

/** Postgres bounds its own WAL, so that is left out. The embedded store's is Riplog's to bound, and counts. */
async function diskBytes({ env }: Riplog): Promise<number> {
  const files = numberFrom("du", ["-sk", `${env.RIPLOG_DATA_DIR}`]) * 1024;
  if (!env.RIPLOG_DATABASE_URL) return files;
  const sql = "select pg_database_size(current_database()) as size";
  return files + Number((await query<{ size: string }>(env.RIPLOG_DATABASE_URL, sql))[0]?.size);
}

const samples: Record<"rate" | "p99" | "memory" | "disk" | "commits", number>[] = [];
for (let sample = 0; sample < SAMPLES; sample += 1) {
  const seconds = (Number(values.minutes) * 60) / SAMPLES;
  const { rate, p99, failed } = await load(server, { connections: 32, seconds }, turn);
  assert.equal(failed, 0, "A call failed.");
  const { position: commits } = await caller(() => server.url).call("health");
  const memory = numberFrom("ps", ["-o", "rss=", "-p", `${server.pid}`]) / 1024;
  samples.push({ rate, p99, memory, disk: (await diskBytes(server)) / MIB, commits });
}
report.table(
  [store, "turns a second", "p99 ms", "memory MiB", "disk MiB", "commits"],
  samples.map((sample, index) => [`${index + 1}`, ...Object.values(sample)]),
);

const quarter = (index: number) => samples.slice((index * SAMPLES) / 4, ((index + 1) * SAMPLES) / 4);
const median = (index: number, figure: "rate" | "memory") =>
  percentile(
    quarter(index).map((each) => each[figure]),
    0.5,
  );
function diskPerCommit(index: number) {
  const [from, to] = [quarter(index - 1).at(-1), quarter(index).at(-1)];
  assert.ok(from && to);
  return (to.disk - from.disk) / (to.commits - from.commits);
}
report.ratio("throughput, last quarter to first", median(3, "rate") / median(0, "rate"), { atLeast: 0.8 });
report.ratio("memory, last quarter to third", median(3, "memory") / median(2, "memory"), { atMost: 1.1 });
report.ratio("disk added for each commit, last quarter to second", diskPerCommit(3) / diskPerCommit(1), {
  atMost: 1.25,
});
await user(server).ok("log verify");
await stopServers();
report.conclude();
