import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { Refusal, refuse } from "../domain/errors.ts";
import type { Stay } from "./db/embedded/open.ts";
import type { DirectStore } from "./direct.ts";
import { type Environment, locationOf } from "./settings.ts";
import { holdDatabase } from "./store/database.ts";
import { lastServed, type RunningServer, runningServer } from "./store/served.ts";
import type { Location } from "./store/store.ts";

/** A server that is starting or stopping holds its store without answering. This is how long that may take. */
const SERVER_WAIT_MS = 30_000;

/** Faults go to stderr. A refusal is already in the answer. */
const logger = {
  error({ err }: { err?: unknown }) {
    if (!(err instanceof Refusal)) console.error(err);
  },
};

/** The store that the environment names, or else the one that was last served at `origin`. */
export function locate(origin: string, env: Environment): Location | undefined {
  const served = lastServed(origin, env);
  if (!env.RIPLOG_DATABASE_URL && !env.RIPLOG_DATA_DIR) return served;
  const named = locationOf(env);
  const sameDatabase = served?.databaseUrl === named.databaseUrl;
  const sameDirectory = served?.dataDir === named.dataDir;
  // One variable is enough to name the store that was served, whose other parts are then known.
  const isServed = (!env.RIPLOG_DATABASE_URL || sameDatabase) && (!env.RIPLOG_DATA_DIR || sameDirectory);
  return served && isServed ? served : named;
}

/** Opens a store for reading. An embedded one that a server holds cannot be, so that server is the answer. */
export async function openDirect(location: Location, stay?: Stay): Promise<DirectStore | RunningServer> {
  for (const deadline = Date.now() + SERVER_WAIT_MS; Date.now() < deadline; await sleep(50)) {
    try {
      // The engine is loaded once PGlite's thread is on its way, so that they start side by side.
      const loading = nextTurn().then(() => import("./direct.ts"));
      const held = await holdDatabase(location, "reader", logger, stay);
      return await (await loading).directStore(held, location, logger);
    } catch (error) {
      if (!(error instanceof Refusal && error.fields.served)) throw error;
      const server = runningServer(location.dataDir);
      if (server) return server;
    }
  }
  throw refuse("STORE_IN_USE", `A server holds ${location.dataDir}, but is not answering yet.`);
}
