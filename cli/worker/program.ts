import { spawn } from "node:child_process";

const MOST_OUTPUT_BYTES = 32 * 1024 * 1024;
const STDERR_TAIL_BYTES = 4000;

/** Between SIGTERM and SIGKILL. */
const GRACE_MS = 10_000;

export interface Ended {
  stdout: string;
  /** The end of its standard error. */
  stderr: string;
  code: number | null;
  signal: string | null;
  /** Why it could not be started, as an error code of the system's. */
  unstarted?: string;
  /** Why it was stopped, if it was. */
  stopped?: string;
}

export interface Program {
  ended: Promise<Ended>;
  stop(why: string): void;
}

/** Stored text is UTF-8 without NUL. */
const asText = (bytes: Buffer) => bytes.toString().replaceAll("\0", "\ufffd");

/** Starts a program with no shell, in a process group of its own, so that stopping it stops all that it started. */
export function startProgram(
  [program = "", ...args]: string[],
  input: string,
  env: NodeJS.ProcessEnv,
): Program {
  const child = spawn(program, args, { env, detached: true });
  const stdout: Buffer[] = [];
  let [outputBytes, stderr, gone] = [0, Buffer.alloc(0), false];
  let stopped: string | undefined;
  let lastResort: NodeJS.Timeout | undefined;

  function signal(name: NodeJS.Signals) {
    try {
      if (child.pid && !gone) process.kill(-child.pid, name);
    } catch {
      // Its whole group has ended already.
    }
  }
  function kill() {
    signal("SIGKILL");
    // Whatever has left the group may still hold the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  }
  function end() {
    signal("SIGTERM");
    if (!gone) lastResort ??= setTimeout(kill, GRACE_MS);
  }
  function stop(why: string) {
    if (child.exitCode === null && child.signalCode === null) stopped ??= why;
    end();
  }

  // A program need not read its input.
  child.stdin.on("error", () => {}).end(input);
  child.stdout.on("data", (bytes: Buffer) => {
    outputBytes += bytes.length;
    if (outputBytes <= MOST_OUTPUT_BYTES) return void stdout.push(bytes);
    stopped ??= `it printed more than ${MOST_OUTPUT_BYTES} bytes`;
    end();
  });
  child.stderr.on("data", (bytes: Buffer) => {
    stderr = Buffer.concat([stderr, bytes]).subarray(-STDERR_TAIL_BYTES);
  });
  child.stderr.pipe(process.stderr, { end: false });
  process.on("exit", kill);

  const ended = new Promise<Ended>((resolve) => {
    let unstarted: string | undefined;
    child.on("error", (error: NodeJS.ErrnoException) => {
      unstarted = error.code;
    });
    child.on("exit", end).on("close", (code, signalName) => {
      gone = true;
      clearTimeout(lastResort);
      process.off("exit", kill);
      const output = { stdout: asText(Buffer.concat(stdout)), stderr: asText(stderr) };
      resolve({ ...output, code, signal: signalName, unstarted, stopped });
    });
  });
  return { ended, stop };
}
