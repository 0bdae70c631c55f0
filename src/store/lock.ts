import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryLock, unlock } from "fs-native-extensions";
import { refuse } from "../../domain/errors.ts";
import type { Role } from "./store.ts";

const POLL_MS = 25;

/** Offline readers and a starting server wait this long for each other. */
const STORE_WAIT_MS = 30_000;

/** Long enough for a server that is stopping to let go. */
const SERVER_WAIT_MS = 2000;

/** A running server holds the store, and can be asked instead. */
const heldByServer = (dataDir: string) =>
  refuse("STORE_IN_USE", `A server is already running on ${dataDir}.`, { served: true });

/**
 * Takes an embedded store for this process, with kernel locks that die with it, and answers their release.
 * `store.lock` is the fence. `server.lock` only tells a server, which stays, from a reader, which is worth
 * waiting for.
 */
export async function lockStore(dataDir: string, role: Role): Promise<() => void> {
  const server = openSync(join(dataDir, "server.lock"), "a+", 0o600);
  const store = openSync(join(dataDir, "store.lock"), "a+", 0o600);
  const release = () => [store, server].forEach((descriptor) => void closeSync(descriptor));
  try {
    if (role === "server" && !(await within(SERVER_WAIT_MS, () => tryLock(server))))
      throw heldByServer(dataDir);
    const taken = await within(STORE_WAIT_MS, () => {
      if (role === "reader" && isServed(server)) throw heldByServer(dataDir);
      return tryLock(store);
    });
    if (!taken) throw refuse("STORE_IN_USE", `Another process has held ${dataDir} for too long.`);
    return release;
  } catch (error) {
    release();
    throw error;
  }
}

function isServed(serverLock: number): boolean {
  if (!tryLock(serverLock, { shared: true })) return true;
  unlock(serverLock);
  return false;
}

async function within(ms: number, attempt: () => boolean): Promise<boolean> {
  const deadline = Date.now() + ms;
  while (!attempt()) {
    if (Date.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}
