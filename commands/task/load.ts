import Type from "typebox";
import type { Agent } from "../../domain/agent/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { hasItsAgent } from "../../domain/mount/rights.ts";
import { Fields, Line } from "../../domain/schema.ts";
import { mayLoad } from "../../domain/session/guards.ts";
import { startSession } from "../../domain/session/start.ts";
import { TaskSessionOpened } from "../../domain/task/events.ts";
import { holdsClaim } from "../../domain/task/guards.ts";
import { ToolsBound } from "../../domain/tool/events.ts";
import { withOwner } from "../../readmodels/agent/subject.ts";
import { deployed } from "../../readmodels/mount/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { keepUp, Loaded, loaded, Started } from "../session/load.ts";
import { handshake, probeFields } from "../tool/handshake.ts";
import { provideWorkspace } from "../workspace/mount.ts";
import { named } from "./queue.ts";
import { ClaimFields, claimIn, inClaim } from "./working.ts";

/** Nobody is there to be probed, and what a worker's machine has says nothing of the account's other harnesses. */
async function toolsOf(agent: Agent, runId: string, capabilities: unknown, scope: Scope<AccountCaller>) {
  const tools = await handshake(agent, { capabilities }, scope);
  return tools.probing ? [] : tools.eventsFor(runId).filter(({ type }) => type === ToolsBound.type);
}

export const load = write({
  name: "task.load",
  summary: "Start the one agent session of a claim, outside the agent's rate limit. It ends with the claim.",
  routes: ["POST /v0/tasks/:task/session"],
  ...inClaim,
  input: Fields({ ...ClaimFields, command: Type.Optional(Line(64)), capabilities: probeFields.capabilities }),
  output: Loaded,
  guards: [...holdsClaim, hasItsAgent],
  secretAnswer: true,
  async decide({ input, subject }, scope) {
    const { caller, now, mint, world } = scope;
    const run = claimIn(subject, input);
    if (run.sessionRunId) throw refuse("INVALID_TASK_STATUS", `Run ${run.id} has had its session.`);
    const mount = deployed(subject.mount);
    const agent = await withOwner(mount.agent, world);
    enforce([mayLoad], { agent, mount }, scope);
    const start = {
      mountId: mount.id,
      accountId: caller.accountId,
      parentId: run.id,
      command: input.command,
      now,
    };
    const { runId, token, expiresAt, events } = startSession(agent, start, mint);
    return {
      events: [
        ...(await keepUp(mount, scope)),
        ...(await provideWorkspace(mount, agent, scope)),
        ...events,
        ...(await toolsOf(agent, runId, input.capabilities ?? [], scope)),
        TaskSessionOpened.of({ ...named(subject.task), runId: run.id, sessionRunId: runId }),
      ],
      answer: () => ({ sessionToken: token, run_id: runId, expiresAt }),
    };
  },
  present: { from: Started, make: loaded },
});
