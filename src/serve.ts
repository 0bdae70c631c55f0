import type { AddressInfo } from "node:net";
import sql from "sql-template-tag";
import { setupLink } from "../commands/operator/setup-link.ts";
import { refuse } from "../domain/errors.ts";
import { blobPlace } from "./blobs/open.ts";
import { type Bus, openBus } from "./bus/bus.ts";
import { Engine } from "./engine/engine.ts";
import { probes } from "./http/probes.ts";
import { httpServer } from "./http/server.ts";
import { serverLogger } from "./logger.ts";
import { metricsOf } from "./metrics/metrics.ts";
import { type Environment, type ServeFlags, serverConfig } from "./settings.ts";
import { openStore } from "./store/open.ts";
import { forgetRunning, noteRunning, noteServed } from "./store/served.ts";
import { Upgrade } from "./store/upgrade.ts";
import { openDataKey } from "./vault/data-key.ts";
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

/** How long a stopping server waits for its requests, which is longer than an effect may take. */
const GRACE_MS = 40_000;

/** Opens the store, brings it up to date and listens. It listens during a rebuild too, to say how far that is. */
export async function serve(flags: ServeFlags, env: Environment, clock?: () => string): Promise<Server> {
  const config = serverConfig(flags, env);
  const { host, location, settings } = config;
  const { dataDir, databaseUrl } = location;
  const logger = serverLogger(config.logLevel);
  const store = await openStore(location, "server", logger);
  const storeToken = mint.token("ripstore_");
  let close = store.close;
  try {
    if (!databaseUrl) forgetRunning(dataDir);
    const dataKey = await openDataKey(store.db, { given: config.masterKey, dataDir });
    // A bucket that is missing or locked is better found now than by the first upload.
    if (location.s3Url) await store.blobs.isEmpty();
    const upgrade = new Upgrade(store, logger);
    if (!(await upgrade.isLong())) await upgrade.run();
    let bus: Bus | undefined;
    const engine = new Engine(store, {
      settings,
      logger,
      clock,
      dataKey,
      relayStatus: () => bus?.relayStatus(),
    });
    engine.on("call", (call) => logger[call.command === "health" ? "debug" : "info"](call, "call"));
    const app = httpServer(engine, storeToken);
    app.register(
      probes(
        metricsOf(engine, () => bus),
        settings,
        config.metricsToken,
      ),
    );
    if (!upgrade.done) {
      app.addHook("onRequest", ({ routeOptions }, _reply, done) =>
        done(upgrade.done || routeOptions.config?.probe ? undefined : upgrade.refusal),
      );
    }
    close = async () => {
      engine.waiters.stop();
      const patience = setTimeout(() => app.server.closeAllConnections(), GRACE_MS);
      await app.close().finally(() => clearTimeout(patience));
      if (!databaseUrl) forgetRunning(dataDir);
      await bus?.close();
      await engine.close();
    };
    await app.listen({ host, port: config.port }).catch((error) => {
      const code = error.code === "EADDRINUSE" ? "ADDRESS_IN_USE" : "INVALID_SETTING";
      throw refuse(code, `The server cannot listen on ${host}:${config.port} (${error.code}).`);
    });

    const url = localUrl(host, app.server.address() as AddressInfo);
    settings.publicUrl ||= url;
    if (!databaseUrl) noteRunning(dataDir, { url, token: storeToken });
    try {
      noteServed(url, location, env);
    } catch (error) {
      logger.warn({ err: error }, "Offline reads will need RIPLOG_DATA_DIR or RIPLOG_DATABASE_URL");
    }
    if (!upgrade.done) await upgrade.run();
    await store.db.query(sql`update head set served = ${JSON.stringify(settings)}`);
    bus = openBus(store, { natsUrl: config.natsUrl, databaseUrl }, logger);
    engine.writes.backlog.resume();
    void engine.chores?.runAll();
    const storage =
      databaseUrl || location.s3Url
        ? `${databaseUrl ? "Postgres" : dataDir}, with blobs in ${blobPlace(location)}`
        : dataDir;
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
