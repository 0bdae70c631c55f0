import Type from "typebox";
import { mountBreakerIsClosed } from "../../domain/breaker/guards.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { enforce, heldOn } from "../../domain/guard.ts";
import { MountUnarchived } from "../../domain/mount/events.ts";
import type { DeployedMount } from "../../domain/mount/rights.ts";
import { Fields, Line, Time, Uuid } from "../../domain/schema.ts";
import { mayLoad } from "../../domain/session/guards.ts";
import { startSession } from "../../domain/session/start.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { Compiled, compile } from "../../readmodels/session/compile.ts";
import { sessionSubject } from "../../readmodels/session/subject.ts";
import { resolve } from "../../readmodels/subject.ts";
import { materializeMemory } from "../memory/materialize.ts";
import { mayMakeMount, newMount } from "../mount/create.ts";
import { materializeWorkflowTables } from "../mount/workflow.ts";
import { type Deciding, write } from "../operation.ts";
import { handshake, Probing, probeFields } from "../tool/handshake.ts";
import { provideWorkspace } from "../workspace/mount.ts";
import { assertOneChoice, byAgent, byMount, chooseMount, MountChoice } from "./choose-mount.ts";
import { isWithinRate, rationed } from "./rate.ts";

export const Started = Type.Object({ sessionToken: Type.String(), run_id: Uuid, expiresAt: Time });

export const Loaded = Type.Object({ ...Started.properties, ...Compiled.properties });

/** A retry under the same key comes here too, perhaps from an account that has since lost its rights. */
export async function loaded(started: Type.Static<typeof Started>, scope: Scope<AccountCaller>) {
  const sitting = await resolve(sessionSubject, started.sessionToken, scope);
  enforce(guards, sitting, scope);
  return { ...started, ...(await compile(sitting, scope)) };
}

const guards = [mayLoad, mountBreakerIsClosed];

export const load = write({
  name: "agent.load",
  summary: "Start a session with an agent, and answer its brain, context and memory.",
  routes: ["POST /v0/agents/:agent/sessions", "POST /v0/agent-sessions"],
  access: "account",
  input: Fields({ ...MountChoice.properties, command: Type.Optional(Line(64)), ...probeFields }),
  output: Type.Union([Loaded, Probing]),
  on: { mount: rationed(byMount), agent: rationed(byAgent) },
  guards,
  async meets(subject, scope) {
    if (subject.mount) return [];
    const { mount } = await chooseMount(subject, {}, scope);
    return mount ? [heldOn({ mount }, mountBreakerIsClosed)] : mayMakeMount(scope);
  },
  foresees: [isWithinRate],
  explains: ["mount", "agent"],
  secretAnswer: true,
  prepare: assertOneChoice,
  async decide({ input, subject }, scope) {
    if (!subject) throw new Error("A load names neither an agent nor a mount");
    const { caller, now, mint, runId: parentId } = scope;
    const chosen = await chooseMount(subject, input, scope);
    enforce(guards, chosen, scope);
    const { agent, team } = chosen;
    const tools = await handshake(agent, input, scope);
    if (tools.probing) return { events: tools.events, answer: () => tools.probing };
    if (subject.overRate) throw subject.overRate;

    const { mount, events: setup } = chosen.mount
      ? { mount: chosen.mount, events: await keepUp(chosen.mount, scope) }
      : await newMount(agent, { name: null, team }, scope);
    const start = { mountId: mount.id, accountId: caller.accountId, parentId, command: input.command, now };
    const { runId, token, expiresAt, events } = startSession(agent, start, mint);
    return {
      opens: runId,
      events: [
        ...setup,
        ...(await provideWorkspace(mount, agent, scope)),
        ...events,
        ...tools.eventsFor(runId),
      ],
      answer: () => ({ sessionToken: token, run_id: runId, expiresAt }),
    };
  },
  present: {
    from: Type.Union([Started, Probing]),
    make: async (started, scope) => ("probeManifest" in started ? started : loaded(started, scope)),
  },
});

/** A load brings a mount up to what its agent declares now, and out of the archive. */
export const keepUp = async (mount: DeployedMount, scope: Deciding<AccountCaller>) => [
  ...(mount.archivedAt ? [MountUnarchived.of({ mountId: mount.id })] : []),
  ...(await materializeMemory(mount, scope)),
  ...(await materializeWorkflowTables(mount, scope)),
];
