import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { answerMisfits } from "./schemas.ts";
import { ROOT, scratch } from "./scratch.ts";

export const RIP = join(ROOT, "dist/rip.cjs");

type Words = string | string[];

interface RunOptions {
  input?: string | Buffer;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** A user of the built `rip`, with a home of their own. `server` needs only a `url`, and an `env` for offline reads. */
export function user(server: { url: string; env?: NodeJS.ProcessEnv }) {
  const home = scratch();
  mkdirSync(join(home, "bin"));
  symlinkSync(RIP, join(home, "bin/rip"));
  const env = () => ({
    PATH: [join(home, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: home,
    TOKENRIP_CONFIG_DIR: join(home, "config"),
    TOKENRIP_API_URL: server.url,
    XDG_STATE_HOME: server.env?.XDG_STATE_HOME,
  });

  async function run(program: string, args: string[], { input, cwd = home, ...options }: RunOptions = {}) {
    const child = spawn(program, args, { cwd, env: { ...env(), ...options.env } });
    child.stdin.on("error", () => {}).end(input);
    const [bytes, stderr, [code]] = await Promise.all([
      buffer(child.stdout),
      buffer(child.stderr),
      once(child, "close"),
    ]);
    const isEnvelope =
      bytes.subarray(0, 18).toString() === '{"schema_version":' && bytes.indexOf("\n") === bytes.length - 1;
    if (isEnvelope) assert.deepEqual(answerMisfits(JSON.parse(`${bytes}`), { printed: true }), []);
    return {
      code,
      bytes,
      stdout: `${bytes}`,
      stderr: `${stderr}`,
      get envelope() {
        return JSON.parse(`${bytes}`);
      },
    };
  }

  /** A string is split at its spaces; pass an array where an argument has any. */
  const words = (args: Words) => (typeof args === "string" ? args.split(" ") : args);
  const rip = (args: Words, options?: RunOptions) => run(process.execPath, [RIP, ...words(args)], options);
  return {
    home,
    configDir: join(home, "config"),
    env,
    run,
    rip,
    bash: (script: string, options?: RunOptions) => run("bash", ["-c", script], options),
    /** The data of a command that must succeed. */
    async ok(args: Words, options?: RunOptions) {
      const result = await rip(["--json", ...words(args)], options);
      assert.equal(result.code, 0, `rip ${words(args).join(" ")}: ${result.stderr}`);
      return result.envelope.data;
    },
    /** The result of a command that must fail with `code`. */
    async refused(code: string, args: Words, options?: RunOptions) {
      const result = await rip(args, options);
      assert.notEqual(result.code, 0, `rip ${words(args).join(" ")} succeeded`);
      assert.equal(result.envelope.error, code, result.stderr);
      return result;
    },
  };
}

/** `rip serve` as a process of its own, which a test can kill. */
export async function serveProcess(env: NodeJS.ProcessEnv, port = 0) {
  const child = spawn(process.execPath, [RIP, "serve", "--port", `${port}`], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const killAtExit = () => child.kill("SIGKILL");
  process.prependListener("exit", killAtExit);
  child.on("exit", () => process.off("exit", killAtExit));
  const [welcome] = await Promise.race([once(child.stdout, "data"), exited]);
  const url = `${welcome}`.match(/serving (\S+)/)?.[1];
  assert.ok(url, `The server did not start: ${welcome}`);
  return {
    url,
    env,
    pid: child.pid,
    exited,
    welcome: `${welcome}`,
    /** Answers its exit code. */
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
