import { randomBytes } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { user } from "../../test/support/rip.ts";
import { scratch } from "../../test/support/scratch.ts";
import { newStore } from "../../test/support/store.ts";
import { timed } from "./compare.ts";
import { query } from "./database.ts";
import { type LongLog, longLog } from "./long-log.ts";
import { type StoreKind, startRiplog } from "./servers.ts";

/** A store that no server has open, with what is in it. */
export interface Grown extends LongLog {
  env: NodeJS.ProcessEnv;
}

export const sizesOf = (quick: boolean) => (quick ? [1000, 30_000] : [10_000, 1_000_000]) as [number, number];

const RIPLOG_MASTER_KEY = randomBytes(32).toString("hex");

const made = new Map<string, Promise<unknown>>();

/** Filling takes most of a run, so every section shares what was filled. */
function once<Made>(name: string, make: () => Promise<Made>): Promise<Made> {
  if (!made.has(name)) made.set(name, make());
  return made.get(name) as Promise<Made>;
}

/** Postgres would begin this within a minute, and then in the middle of a measurement. */
export async function settled(env: NodeJS.ProcessEnv): Promise<void> {
  if (env.RIPLOG_DATABASE_URL) await query(env.RIPLOG_DATABASE_URL, "vacuum analyze");
}

const original = (commits: number) =>
  once(`${commits}`, async () => {
    const env = { ...(await newStore("postgres")), RIPLOG_MASTER_KEY };
    const server = await startRiplog(env);
    const log = await longLog(server, commits);
    await settled(env);
    const backup = join(scratch(), "backup");
    const { ms } = await timed(() => user(server).ok(["backup", "create", backup]));
    await server.stop();
    return { env, log, backup, ms };
  });

export const backupMs = async (commits: number) => (await original(commits)).ms;

/** Fills an empty store from a backup of the long log, which is quicker than its commands are. */
export async function restored(empty: NodeJS.ProcessEnv, commits: number): Promise<Grown & { ms: number }> {
  const { log, backup } = await original(commits);
  const env = { ...empty, RIPLOG_MASTER_KEY };
  const { ms } = await timed(() =>
    user({ url: "http://127.0.0.1" }).ok(["backup", "restore", backup], { env }),
  );
  await settled(env);
  return { ...log, env, ms };
}

export const grownEmbedded = (commits: number) =>
  once(`embedded ${commits}`, async () => restored(await newStore("embedded"), commits));

/** The long log on a store of that kind. Other sections use it too, so write only to a `copyOf` it. */
export async function grown(kind: StoreKind, commits: number): Promise<Grown> {
  if (kind === "embedded") return grownEmbedded(commits);
  const { env, log } = await original(commits);
  return { ...log, env };
}

let copies = 0;

export async function copyOf(store: Grown): Promise<Grown> {
  const env = { ...store.env, RIPLOG_DATA_DIR: join(scratch(), "data"), XDG_STATE_HOME: scratch() };
  cpSync(`${store.env.RIPLOG_DATA_DIR}`, env.RIPLOG_DATA_DIR, { recursive: true });
  if (!store.env.RIPLOG_DATABASE_URL) return { ...store, env };
  const from = new URL(store.env.RIPLOG_DATABASE_URL);
  const name = `copy_${++copies}`;
  await query(
    `${new URL("postgres", from)}`,
    `create database ${name} template ${from.pathname.slice(1)} strategy file_copy`,
  );
  return { ...store, env: { ...env, RIPLOG_DATABASE_URL: `${new URL(name, from)}` } };
}
