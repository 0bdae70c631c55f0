import { firstCharacters } from "../../domain/text.ts";
import { codeOf } from "../client/attempt.ts";
import type { Client } from "../client/client.ts";
import { persist } from "./persist.ts";
import type { Ended } from "./program.ts";
import type { Claimed } from "./prompt.ts";

/** `EX_TEMPFAIL` of sysexits.h. */
const TRY_AGAIN = 75;

const EXCERPT_CHARACTERS = 8000;

export const WORKER_STOPPED = "its worker was stopped";

const excerpt = (text: string) => firstCharacters(text, EXCERPT_CHARACTERS);

function troubleOf({ code, signal, stopped, unstarted }: Ended): string | undefined {
  if (unstarted) return `The program could not be started (${unstarted}).`;
  if (stopped) return `The program was stopped, because ${stopped}.`;
  if (signal) return `The program was ended by ${signal}.`;
  return code === 0 ? undefined : `The program exited with ${code}.`;
}

/** Tells the server how a program ended. Each write has a key of its own, so it can be sent until it is answered. */
export function reporter(client: Client, task: Claimed, run: string, stopping: AbortSignal) {
  const claim = { task: task.id, run };
  const sent = <Answer>(step: string, call: (options: { key: string }) => Promise<Answer>) =>
    persist(() => call({ key: `${step}-${run}` }), stopping);

  const fail = (reason: string, retry: boolean) =>
    sent("fail", (key) => client.call("task.fail", { ...claim, reason, retry }, key));

  /** Output that is too large for a result becomes an artifact: the mount's, unless a conversation is to stay private. */
  async function complete(stdout: string) {
    try {
      return await sent("complete", (key) => client.call("task.complete", { ...claim, result: stdout }, key));
    } catch (error) {
      if (codeOf(error) !== "PAYLOAD_TOO_LARGE") throw error;
    }
    const mount = task.conversation ? undefined : task.mount_id;
    const whole = { title: `Result of task ${task.id}`, content: stdout, mount };
    const { data } = await sent("publish", (key) =>
      client.call("artifact.publish", { ...whole, type: "text", visibility: "private" }, key),
    );
    const result = `${excerpt(stdout)}\n\n[The whole output is in the artifact ${data.id}.]`;
    return sent("attach", (key) =>
      client.call("task.complete", { ...claim, result, artifacts: [data.id] }, key),
    );
  }

  function report(ended: Ended) {
    const trouble = troubleOf(ended);
    if (!trouble) return complete(ended.stdout);
    const reason = [trouble, ended.stderr.trim(), excerpt(ended.stdout).trim()].filter(Boolean).join("\n\n");
    return fail(reason, ended.code === TRY_AGAIN || ended.stopped === WORKER_STOPPED || !!ended.unstarted);
  }

  return { fail, report };
}
