import { refuse } from "../../domain/errors.ts";
import { codeOf } from "../client/attempt.ts";
import type { Client } from "../client/client.ts";
import type { Input } from "../client/operations.ts";
import { pause, persist, say } from "./persist.ts";
import { type Program, startProgram } from "./program.ts";
import { type Claimed, promptOf } from "./prompt.ts";
import { reporter, WORKER_STOPPED } from "./report.ts";

/** How long a program may go on after it has itself asked, failed or completed. */
const WRAP_UP_MS = 30_000;

/** The task is no longer this worker's, which is no fault of the worker. */
const TAKEN_AWAY = ["CLAIM_LOST", "NOT_CLAIMED", "NOT_FOUND"];

export interface Shift {
  client: Client;
  program: string[];
  /** Who the program acts as, and where. */
  identity: NodeJS.ProcessEnv;
  json: boolean;
  leaseSeconds: number;
  timeoutSeconds?: number;
  session: Pick<Input<"task.load">, "command" | "capabilities">;
  stopping: AbortSignal;
}

const takenAway = (error: unknown) => TAKEN_AWAY.includes(codeOf(error) ?? "");

/** Waits on the run between heartbeats, so that a cancellation stops the program at once. */
async function keepClaim(
  claim: { task: string; run: string },
  program: Program,
  shift: Shift,
  over: AbortSignal,
) {
  const { client } = shift;
  const wait = Math.min(Math.floor(shift.leaseSeconds / 3), 3600);
  while (!over.aborted) {
    try {
      const { data } = await persist(
        () => client.call("task.watch", { ...claim, wait }, { waitSeconds: wait }),
        over,
      );
      if (over.aborted) return;
      if (data.result) {
        const { ending, disposition } = data.result;
        if (disposition !== "cancelled" && ending !== "expired") await pause(WRAP_UP_MS, over);
        return program.stop(`its run had ended as ${ending}`);
      }
      const key = crypto.randomUUID();
      await persist(() => client.call("task.heartbeat", claim, { key }), over);
    } catch (error) {
      // The next look says how the run ended.
      if (codeOf(error) === "CLAIM_LOST" || codeOf(error) === "NOT_CLAIMED") continue;
      return program.stop(`its claim could not be kept (${codeOf(error) ?? error})`);
    }
  }
}

async function runProgram(task: Claimed, run: string, shift: Shift) {
  const { client, stopping, timeoutSeconds } = shift;
  const claim = { task: task.id, run };
  const { data: session } = await persist(
    () => client.call("task.load", { ...claim, ...shift.session }, { key: `load-${run}` }),
    stopping,
  );
  const input = shift.json ? `${JSON.stringify({ task, session })}\n` : promptOf(task, session);
  const program = startProgram(shift.program, input, {
    ...process.env,
    ...shift.identity,
    TOKENRIP_MOUNT_ID: task.mount_id,
    TOKENRIP_TASK_ID: task.id,
    TOKENRIP_TASK_RUN_ID: run,
    TOKENRIP_RUN_ID: run,
    TOKENRIP_SESSION_TOKEN: session.sessionToken,
  });
  const over = new AbortController();
  const quit = () => program.stop(WORKER_STOPPED);
  if (stopping.aborted) quit();
  stopping.addEventListener("abort", quit, { signal: over.signal });
  if (timeoutSeconds)
    void pause(timeoutSeconds * 1000, over.signal).then(() =>
      program.stop(`it ran for ${timeoutSeconds} seconds`),
    );
  void keepClaim(claim, program, shift, over.signal);
  return program.ended.finally(() => over.abort());
}

/** Sees one claimed task through. It throws only what would go wrong with the next task too. */
export async function attend(task: Claimed, run: string, shift: Shift): Promise<void> {
  const { fail, report } = reporter(shift.client, task, run, shift.stopping);
  say(`Task ${task.id}: started in run ${run}`);
  try {
    const ended = await runProgram(task, run, shift).catch(async (error) => {
      if (!takenAway(error)) await fail(`The worker could not start: ${error.message}`, true);
      throw error;
    });
    say(`Task ${task.id}: ${(await report(ended)).data.status}`);
    if (ended.unstarted)
      throw refuse("USAGE", `${JSON.stringify(shift.program[0])} could not be started (${ended.unstarted}).`);
  } catch (error) {
    if (!takenAway(error)) throw error;
    const reported = codeOf(error) === "NOT_CLAIMED";
    say(`Task ${task.id}: ${reported ? "its program reported for itself" : (error as Error).message}`);
  }
}
