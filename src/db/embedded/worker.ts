// PGlite blocks its thread, so it runs in this one and speaks Postgres's wire protocol to the main thread.
import { existsSync, renameSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { syncPath, syncTree } from "../../store/sync.ts";
import { DurableFs } from "./durable-fs.ts";
import { PGLITE_VERSION, VERSION_FILE } from "./version.ts";

const { directory, brief }: { directory: string; brief: boolean } = workerData;

const SETTINGS = ["fsync=on", "wal_sync_method=fsync", "default_statistics_target=10"];
// With one connection, everybody waits for the merge of an index's pending list, whoever does it.
SETTINGS.push("gin_pending_list_limit=256");
// All of the buffers are zeroed at the start, which for the usual 128 MB takes longer than a read does.
if (brief) SETTINGS.push("shared_buffers=16MB");

const startParams = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
  ...SETTINGS.flatMap((setting) => ["-c", setting]),
];

/** Only a recovery from the WAL can tell what is on the disk now, and PGlite's next query would hang. */
function stop(why: string): never {
  try {
    writeSync(2, `The embedded store ${why}\n`);
  } finally {
    process.exit(1);
  }
}

/** Creates the database beside its place and then moves it in, so that a crash leaves none or a whole one. */
async function create(directory: string): Promise<void> {
  const draft = `${directory}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  writeFileSync(join(draft, VERSION_FILE), PGLITE_VERSION);
  syncTree(draft);
  renameSync(draft, directory);
  syncPath(dirname(directory));
}

// Optimizing what a start runs once takes as long as the start, and the process cannot end until it is done.
if (brief) setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
// A function is checked when it is first compiled, and most never are.
setFlagsFromString("--wasm-lazy-validation");
if (!existsSync(directory)) await create(directory);

const fs = new DurableFs(directory, stop);
const db = await PGlite.create({ fs, startParams });

const syncsBefore = fs.syncs;
await db.exec("select pg_logical_emit_message(true, 'riplog', 'durability check')");
if (fs.syncs === syncsBefore)
  throw new Error("PGlite committed without an fsync, so it would not be durable");

parentPort?.on("message", async (request: Uint8Array | "close") => {
  if (request === "close") {
    await db.close();
    parentPort?.close();
    return;
  }
  const chunks: Uint8Array[] = [];
  await db.execProtocolRawStream(request, {
    syncToFs: false,
    onRawData: (bytes) => chunks.push(bytes.slice()),
  });
  parentPort?.postMessage(chunks);
});
parentPort?.postMessage("ready");
