import { setMaxListeners } from "node:events";
import which from "which";
import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import { codeOf } from "../client/attempt.ts";
import { choice, command, integer, toggle } from "../command.ts";
import { requireCredentials } from "../config/credentials.ts";
import { required } from "../parse.ts";
import { mountFlag, waitFlag } from "../task/flags.ts";
import { leaseFlag, sessionFlags } from "../task/work.ts";
import { probeOf } from "../tool/index.ts";
import { attend, type Shift } from "./attend.ts";
import { pause, persist, say } from "./persist.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const USUAL_LEASE_SECONDS = 60;
const POLL_SECONDS = 300;
const BREAKER_RETRY_MS = 30_000;
const MOST_CONCURRENCY = 256;
const LONGEST_TIMEOUT_SECONDS = 7 * 86_400;

/** The next task, or nothing once the worker is stopping or has been idle for `idleSeconds`. */
async function nextClaim(mount: string, idleSeconds: number, { client, leaseSeconds, stopping }: Shift) {
  const deadline = Date.now() + idleSeconds * 1000;
  while (!stopping.aborted) {
    try {
      const key = crypto.randomUUID();
      const claiming = () => client.call("task.claim", { mount, lease: leaseSeconds }, { key });
      const { task, run_id: run } = (await persist(claiming, stopping)).data;
      if (task && run) return { task, run };
    } catch (error) {
      if (codeOf(error) !== "BREAKER_OPEN" || idleSeconds < Number.POSITIVE_INFINITY) throw error;
      say("The mount's breaker is open. Waiting for an operator to clear it.");
      await pause(BREAKER_RETRY_MS, stopping);
      continue;
    }
    // It waits with a read, which can be walked away from. A claim that was walked away from would cost an attempt.
    const wait = Math.min(Math.ceil((deadline - Date.now()) / 1000), POLL_SECONDS);
    if (wait <= 0) return undefined;
    const waiting = persist(
      () => client.call("task.queue", { mount, wait }, { waitSeconds: wait }),
      stopping,
    );
    await new Promise((resolve, reject) => {
      if (stopping.aborted) resolve(undefined);
      stopping.addEventListener("abort", resolve);
      waiting.then(resolve, reject).finally(() => stopping.removeEventListener("abort", resolve));
    });
  }
  return undefined;
}

function assertBetween(value: number | undefined, flag: string, most: number): void {
  if (value !== undefined && (value < 1 || value > most))
    throw refuse("USAGE", `--${flag} takes 1 to ${most}.`);
}

/** Found out only after a claim, a mistyped name would cost a task one of its attempts. */
async function assertExecutable([name = ""]: string[]): Promise<void> {
  if (!(await which(name, { nothrow: true })))
    throw refuse("USAGE", `There is no program ${JSON.stringify(name)} that can be run.`);
}

export const worker = command({
  summary: "Do a mount's tasks with a program, which reads each on standard input and prints its result.",
  example: "rip worker --mount research-desk -- claude -p",
  args: ["program..."],
  flags: {
    mount: mountFlag,
    concurrency: integer("n", "How many tasks to do at once; 1 unless given."),
    once: toggle("Stop after one task."),
    wait: waitFlag("Stop once no task has been ready for this long."),
    timeout: integer("seconds", "Stop a program that runs for longer, and fail its task."),
    stdin: choice(["prompt", "json"], "What the program reads; a prompt unless given."),
    lease: leaseFlag,
    ...sessionFlags,
  },
  async run({ args: { program }, flags, client }) {
    const { concurrency = 1, wait = Number.POSITIVE_INFINITY } = flags;
    const { key, agent, profile } = client.globals;
    if (key || profile)
      throw refuse("USAGE", "A worker acts as an account, and takes neither --key nor --profile.");
    assertBetween(concurrency, "concurrency", MOST_CONCURRENCY);
    assertBetween(flags.timeout, "timeout", LONGEST_TIMEOUT_SECONDS);
    await assertExecutable(program);
    const { data } = await client.call(
      "task.queue",
      { mount: required(flags.mount, "mount") },
      { waitSeconds: 0 },
    );
    const { identity } = requireCredentials(agent, client.config, client.url.origin);

    const stop = new AbortController();
    setMaxListeners(0, stop.signal, process, process.stderr);
    const shift: Shift = {
      client,
      program,
      identity: { TOKENRIP_API_URL: client.url.href.replace(/\/$/, ""), TOKENRIP_AGENT: identity?.accountId },
      json: flags.stdin === "json",
      leaseSeconds: flags.lease ?? USUAL_LEASE_SECONDS,
      timeoutSeconds: flags.timeout,
      session: { command: flags.command, capabilities: (await probeOf(flags)).capabilities },
      stopping: stop.signal,
    };
    for (const signal of SIGNALS)
      process.on(signal, () => (stop.signal.aborted ? process.exit(1) : stop.abort()));
    say(`Working for mount ${data.mount_id}`);

    const busy = new Set<Promise<unknown>>();
    const faults: unknown[] = [];
    const giveUp = (error: unknown) => {
      faults.push(error);
      stop.abort();
    };
    let tasks = 0;
    do {
      const claimed = await nextClaim(data.mount_id, wait, shift).catch(giveUp);
      if (!claimed) break;
      tasks += 1;
      const work = attend(claimed.task, claimed.run, shift)
        .catch(giveUp)
        .finally(() => busy.delete(work));
      busy.add(work);
      if (busy.size >= concurrency) await Promise.race(busy);
    } while (!flags.once);
    await Promise.all(busy);

    // A wait that was walked away from would keep the process alive.
    setTimeout(() => process.exit(), 100).unref();
    if (faults.length > 0) throw faults[0];
    return success("worker", { mount_id: data.mount_id, tasks }, {});
  },
  text: ({ tasks }) => `Worked on ${plural(tasks, "task")}`,
});
