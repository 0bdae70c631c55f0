import { once } from "node:events";
import pg from "pg";
import type { Present } from "../state/present.ts";
import { Bell } from "./bell.ts";

/** Every running server has one connection of this name. */
export const BUS_NAME = "riplog-bus";

/** Carries rings by LISTEN and NOTIFY, until the connection is lost or `signal` ends it. */
export async function overPostgres(connectionString: string, present: Present, signal: AbortSignal) {
  const client = new pg.Client({
    connectionString,
    application_name: BUS_NAME,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  const bell = new Bell(present, {
    send: (text) => client.query("select pg_notify('riplog', $1)", [text]),
    fail: (error) => client.emit("error", error),
  });
  client.on("error", () => {}).on("notification", ({ payload = "" }) => bell.hear(payload));
  try {
    await client.connect();
    await client.query("listen riplog");
    await bell.ringUntil(once(client, "end", { signal }));
  } finally {
    await client.end();
  }
}
