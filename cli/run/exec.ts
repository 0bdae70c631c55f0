import { spawn } from "node:child_process";
import { constants } from "node:os";
import { basename } from "node:path";
import { refuse } from "../../domain/errors.ts";
import { Failed } from "../client/failed.ts";
import { command, text } from "../command.ts";
import { plain } from "../render.ts";

const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2"] as const;

interface Ending {
  exit_code: number;
  signal?: string;
}

/** The codes are a shell's: 127 for no such program, 126 for one that cannot start, 128 and up for a signal. */
function runToEnd([program = "", ...args]: string[], env: NodeJS.ProcessEnv): Promise<Ending> {
  const ending = new Promise<Ending>((resolve, reject) => {
    // These are there before the program starts and after it has gone, so no signal keeps its end from being recorded.
    for (const signal of FORWARDED) process.on(signal, () => child.kill(signal));
    const child = spawn(program, args, { stdio: "inherit", env });
    child.on("error", reject).on("exit", (code, signal) => {
      resolve(signal ? { exit_code: 128 + constants.signals[signal], signal } : { exit_code: code ?? 1 });
    });
  });
  return ending.catch((error: NodeJS.ErrnoException) => {
    console.error(plain(`rip could not start ${JSON.stringify(program)}: ${error.code}`));
    return { exit_code: error.code === "ENOENT" ? 127 : 126 };
  });
}

export const exec = command({
  summary: "Run a program in a run of its own, record how it ended, and exit as it did.",
  example: "rip run exec --label nightly -- ./triage.sh --all",
  args: ["program..."],
  flags: { label: text("text", "What the run is for; the program's name unless given.") },
  async run({ args: { program }, flags, client }) {
    const { key, agent } = client.globals;
    if (key)
      throw refuse("USAGE", "--key cannot keep a program from running twice. Give it to the writes inside.");
    // Arguments can hold secrets, so they are never recorded.
    const label = flags.label ?? basename(program[0] ?? "").slice(0, 200);
    const { run_id: run } = (await client.call("run.start", { label })).data;
    console.error(`Run ${run}`);
    const ending = await runToEnd(program, {
      ...process.env,
      TOKENRIP_RUN_ID: run,
      ...(agent && { TOKENRIP_AGENT: agent }),
    });
    process.exitCode = ending.exit_code;
    await client.call("run.end", { run, ...ending }).catch((error) => {
      const { error: code, message } = error instanceof Failed ? error.envelope : error;
      if (code !== "RUN_ENDED") console.error(plain(`rip could not record how run ${run} ended: ${message}`));
    });
    return undefined;
  },
});
