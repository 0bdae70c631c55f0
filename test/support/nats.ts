import { spawn } from "node:child_process";
import { once } from "node:events";
import { findProgram, freePort, scratch } from "./scratch.ts";

const program = findProgram("nats-server", ["/usr/sbin"]);

/** A reason to skip, where there is one. */
export const withoutNats = !program && "nats-server is not installed";

/** A NATS server with JetStream, on a free port. Nothing runs until `start`, and it keeps its streams over a `stop`. */
export async function natsServer() {
  const [port, directory] = [await freePort(), scratch()];
  let child;
  let exited;
  process.prependListener("exit", () => child?.kill("SIGKILL"));
  return {
    url: `nats://127.0.0.1:${port}`,
    start() {
      child = spawn(program, ["-js", "-sd", directory, "-a", "127.0.0.1", "-p", `${port}`], {
        stdio: "ignore",
      });
      exited = once(child, "exit");
    },
    /** Stops it as a crash would. */
    async stop() {
      child?.kill("SIGKILL");
      await exited;
    },
  };
}
