import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pino, { type Logger } from "pino";
import sql from "sql-template-tag";
import { setupLink } from "../commands/operator/setup-link.ts";
import { Refusal, refuse } from "../domain/errors.ts";
import { type Bus, openBus } from "./bus/bus.ts";
import { VIEWS_SCHEMA } from "./db/schemas.ts";
import { Engine } from "./engine/engine.ts";
import { httpServer } from "./http/server.ts";
import { restoreCopy } from "./log/eventstore/copy.ts";
import { model } from "./model.ts";
import { rebuild } from "./projector/rebuild.ts";
import { type Environment, type ServeFlags, serverConfig } from "./settings.ts";
import { openStore } from "./store/open.ts";
import { catchUp } from "./store/recover.ts";
import { forgetRunning, noteRunning, noteServed } from "./store/served.ts";
import type { Store } from "./store/store.ts";
import { finishErasures } from "./vault/eraser.ts";
import { masterKey } from "./vault/master-key.ts";
import { mint } from "./writer/mint.ts";

export interface Server {
  /** Where this machine reaches it. */
  url: string;
  /** A description of the store, with no password in it. */
  storage: string;
  storeToken: string;
  /** The link that makes the first admin, while there is none. It must not be logged. */
  setupUrl?: string;
  engine: Engine;
  bus: Bus;
  close(): Promise<void>;
}

/** Opens the store, brings it up to date and listens. */
export async function serve(flags: ServeFlags, env: Environment, clock?: () => string): Promise<Server> {
  const config = serverConfig(flags, env);
  const { host, location, settings } = config;
  const { dataDir, databaseUrl } = location;
  const logger = pino({ level: config.logLevel }, pino.destination(2));
  const store = await openStore(location, "server", logger);
  const storeToken = mint.token("ripstore_");
  let close = store.close;
  try {
    if (!databaseUrl) forgetRunning(dataDir);
    await restoreCopy(store, "ends");
    await renewReadModels(store, logger);
    await catchUp(store);
    await finishErasures(store);
    const engine = new Engine(store, {
      settings,
      logger,
      clock,
      masterKey: masterKey(config.masterKey, dataDir),
    });
    const app = httpServer(engine, storeToken, logger);
    const bus = openBus(store, { natsUrl: config.natsUrl, databaseUrl }, logger);
    close = async () => {
      engine.waiters.stop();
      await app.close();
      if (!databaseUrl) forgetRunning(dataDir);
      await bus.close();
      await engine.close();
    };
    await app.listen({ host, port: config.port }).catch((error) => {
      const code = error.code === "EADDRINUSE" ? "ADDRESS_IN_USE" : "INVALID_SETTING";
      throw refuse(code, `The server cannot listen on ${host}:${config.port} (${error.code}).`);
    });

    const url = localUrl(host, app.server.address() as AddressInfo);
    settings.publicUrl ||= url;
    await store.db.query(sql`update head set served = ${JSON.stringify(settings)}`);
    if (!databaseUrl) noteRunning(dataDir, { url, token: storeToken });
    try {
      noteServed(url, location, env);
    } catch (error) {
      logger.warn({ err: error }, "Offline reads will need RIPLOG_DATA_DIR or RIPLOG_DATABASE_URL");
    }
    engine.writes.backlog.resume();
    void engine.chores?.runAll();
    const storage = databaseUrl ? `Postgres, with blobs in ${dataDir}` : dataDir;
    const setupUrl = await setupLink(engine.ownScope);
    return { url, storage, storeToken, setupUrl, engine, bus, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function localUrl(host: string, { port }: AddressInfo): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}

/** Read models that are missing, or were made by another release, are made anew from the log. */
async function renewReadModels(store: Store, logger: Logger): Promise<void> {
  const { db, present } = store;
  for (;;) {
    await present.refresh();
    const tables = await db.query(sql`select from pg_tables where schemaname = ${VIEWS_SCHEMA}`);
    if (present.head.views === model.version && tables.length >= model.tables.length) return;
    const total = present.head.position;
    try {
      await rebuild(store, {
        onProgress: (position) => logger.info({ position, total }, "Rebuilding the read models"),
      });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "REBUILD_RUNNING")) throw error;
      await sleep(200);
    }
  }
}
