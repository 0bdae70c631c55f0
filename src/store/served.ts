import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { isLoopback } from "../../domain/address.ts";
import type { Environment } from "../settings.ts";
import type { Location } from "./store.ts";

/** How to reach the server that holds an embedded store, as its admin. */
export interface RunningServer {
  url: string;
  token: string;
}

const serverFile = (dataDir: string) => join(dataDir, "server.json");

/** Every loopback name means this machine, so only the port tells one local server from another. */
function servedFile(origin: string, env: Environment): string {
  const { hostname, port, protocol } = new URL(origin);
  const name = `${isLoopback(hostname) ? "loopback" : hostname}-${port || protocol.slice(0, -1)}.json`;
  return join(env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "riplog", name);
}

/** Notes which store an origin serves, for offline reads. */
export const noteServed = (origin: string, location: Location, env: Environment) =>
  writePrivate(servedFile(origin, env), location);

export const lastServed = (origin: string, env: Environment) =>
  readIfThere<Location>(servedFile(origin, env));

export const noteRunning = (dataDir: string, server: RunningServer) =>
  writePrivate(serverFile(dataDir), server);

export const forgetRunning = (dataDir: string) => rmSync(serverFile(dataDir), { force: true });

export const runningServer = (dataDir: string) => readIfThere<RunningServer>(serverFile(dataDir));

function writePrivate(file: string, value: object): void {
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
  renameSync(draft, file);
}

function readIfThere<Value>(file: string): Value | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}
