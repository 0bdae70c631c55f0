import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Logger } from "pino";
import { refuse } from "../../../domain/errors.ts";
import { Database } from "../database.ts";
import { WorkerConnection } from "./connection.ts";
import { Upkeep } from "./upkeep.ts";
import { PGLITE_VERSION, VERSION_FILE } from "./version.ts";

export const embeddedDirectory = (dataDir: string) => join(dataDir, "pglite");

export interface Stay {
  /** It is opened for a read or two, so a quick start matters more than quick work. */
  brief?: boolean;
}

/** The caller must hold the data directory's lock: PGlite lets two processes in, and then loses rows. */
export async function openEmbedded(
  dataDir: string,
  logger: Pick<Logger, "error">,
  { brief = false }: Stay = {},
): Promise<Database> {
  const directory = embeddedDirectory(dataDir);
  const madeBy = existsSync(directory) ? readFileSync(join(directory, VERSION_FILE), "utf8") : PGLITE_VERSION;
  if (madeBy !== PGLITE_VERSION) {
    throw refuse(
      "STORE_MISMATCH",
      `${directory} was made by PGlite ${madeBy}; this release has ${PGLITE_VERSION}.`,
    );
  }

  const script = createRequire(import.meta.url).resolve("#pglite-worker");
  const worker = new Worker(script, { workerData: { directory, brief }, execArgv: [] });
  const die = (cause: unknown) => {
    logger.error({ err: cause }, "The embedded store stopped");
    process.exit(1);
  };
  worker.on("error", die).on("exit", die);
  await once(worker, "message");

  const stream = () => new WorkerConnection(worker, (bytes) => upkeep.count(bytes));
  const connection = {
    stream,
    user: "postgres",
    database: "postgres",
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  };
  const db: Database = new Database(connection, {
    beforeClose: () => upkeep.stop(),
    async afterClose() {
      worker.off("exit", die).postMessage("close");
      await once(worker, "exit");
    },
  });
  const upkeep = new Upkeep(db, (error) =>
    logger.error({ err: error }, "Upkeep of the embedded store failed"),
  );
  return db;
}
