import Type from "typebox";
import type { Agent } from "../../domain/agent/state.ts";
import { invalid } from "../../domain/errors.ts";
import { privateLayer } from "../../domain/memory/layers.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { Fields, Time, Uuid } from "../../domain/schema.ts";
import { startSession } from "../../domain/session/start.ts";
import { AgentReference, agentSubject } from "../../readmodels/agent/subject.ts";
import { deployedMountSubject, MountReference, mountOf } from "../../readmodels/mount/subject.ts";
import { Compiled, compile } from "../../readmodels/session/compile.ts";
import { type Subject, widen } from "../../readmodels/subject.ts";
import { materializeLayer } from "../memory/materialize.ts";
import { newMount } from "../mount/create.ts";
import { write } from "../operation.ts";

/** An agent, with the mount that a load of it would use. The default mount is made on the first load. */
interface Loadable {
  agent: Agent;
  mount?: Mount;
}

const byMount: Subject<Loadable> = widen(deployedMountSubject, {
  load: async (mount) => ({ mount, agent: mount.agent }),
  id: ({ mount }) => mount.id,
});

const byAgent: Subject<Loadable> = widen(agentSubject, {
  load: async (agent, scope) => ({ agent, mount: await mountOf(agent, { name: null }, scope) }),
  id: ({ agent }) => agent.id,
});

const Started = { sessionToken: Type.String(), run_id: Uuid, expiresAt: Time };

export const load = write({
  name: "agent.load",
  summary: "Start a session with an agent, and answer its brain, context and memory.",
  routes: ["POST /v0/agents/:agent/sessions"],
  access: "account",
  input: Fields({ agent: AgentReference, mount: Type.Optional(MountReference) }),
  output: Type.Object({ ...Started, ...Compiled.properties }),
  on: { mount: byMount, agent: byAgent },
  explains: ["mount", "agent"],
  secretAnswer: true,
  present: {
    from: Type.Object({ mountId: Uuid, ...Started }),
    make: async ({ mountId, ...started }, scope) => ({ ...started, ...(await compile(mountId, scope)) }),
  },
  async decide({ input, subject: { agent, mount } }, scope) {
    const { caller, now, mint, runId: parentId } = scope;
    const { accountId } = caller;
    if (input.mount && (await agentSubject.find(input.agent, scope))?.id !== agent.id) {
      throw invalid("mount", `is a mount of ${agent.slug}, not of ${input.agent}`);
    }
    const { mountId, events: setup } = mount
      ? { mountId: mount.id, events: await materializeLayer(privateLayer(mount.id, accountId), agent, scope) }
      : await newMount(agent, { name: null }, scope);
    const { runId, token, expiresAt, events } = startSession(
      agent,
      { mountId, accountId, parentId, now },
      mint,
    );
    return {
      opens: runId,
      events: [...setup, ...events],
      answer: () => ({ mountId, sessionToken: token, run_id: runId, expiresAt }),
    };
  },
});
