import { mayLoadAgent } from "../../domain/agent/guards.ts";
import { mayEdit } from "../../domain/artifact/guards.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Memory } from "../../domain/memory/state.ts";
import { agentSubject } from "../../readmodels/agent/subject.ts";
import { artifactSubject } from "../../readmodels/artifact/subject.ts";
import { referred } from "../../readmodels/scope.ts";
import { guarded, type Restoring } from "../undo/aspect.ts";

/**
 * An artifact whose versions or rows an undo may put back. An agent's shared memory is written through sessions, by
 * accounts that may not edit it, so there the guard is that of a session: the account can load the agent.
 */
export async function editable(id: string, scope: Restoring): Promise<Artifact> {
  const artifact = await referred(scope.world, Artifact, id);
  const { attachedTo } = artifact;
  const [kind, agentId = ""] = attachedTo?.split(":") ?? [];
  const [memory] =
    attachedTo && kind === "agent" ? await scope.world.find(Memory, { attachedTo, artifactId: id }) : [];
  if (memory) await guarded(agentSubject, agentId, scope, mayLoadAgent);
  else await guarded(artifactSubject, id, scope, mayEdit);
  return artifact;
}
