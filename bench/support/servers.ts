import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { serveProcess } from "../../test/support/rip.ts";
import { newStore } from "../../test/support/store.ts";

export type StoreKind = "postgres" | "embedded";

export type Riplog = Awaited<ReturnType<typeof serveProcess>>;

const running: { stop(): Promise<unknown> }[] = [];

/** The built `rip serve`, on a new store of that kind, or again on the `env` of one that has stopped. */
export async function startRiplog(store: StoreKind | NodeJS.ProcessEnv, settings = {}): Promise<Riplog> {
  const env = typeof store === "string" ? await newStore(store) : store;
  const server = await serveProcess({ ...env, RIPLOG_LOG_LEVEL: "error", ...settings });
  running.push(server);
  return server;
}

/** Runs a program that calls `listen` of `bench/peers/listen.ts`, in a process of its own. */
export async function startPeer(program: URL, env: NodeJS.ProcessEnv = {}) {
  const child = fork(fileURLToPath(program), { env, execArgv: ["--import", import.meta.resolve("tsx")] });
  const exited = once(child, "exit");
  const [url] = await Promise.race([once(child, "message"), exited]);
  if (typeof url !== "string") throw new Error(`${program} did not start.`);
  const peer = {
    url,
    async stop() {
      child.kill();
      await exited;
    },
  };
  running.push(peer);
  return peer;
}

export async function stopServers(): Promise<void> {
  await Promise.all(running.splice(0).map((server) => server.stop()));
}
