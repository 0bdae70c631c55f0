import Type from "typebox";
import { AgentDeleted } from "../../domain/agent/events.ts";
import { mayDeleteAgent, mayEditAgent } from "../../domain/agent/guards.ts";
import { unfile } from "../../domain/agent/publish.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { deleteArtifact } from "../../domain/artifact/lifecycle.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { leavesNoBreaker } from "../../domain/breaker/guards.ts";
import type { NewEvent } from "../../domain/event.ts";
import { FolderDeleted } from "../../domain/folder/events.ts";
import { heldOn } from "../../domain/guard.ts";
import { Mount } from "../../domain/mount/state.ts";
import { Count, Fields } from "../../domain/schema.ts";
import { AgentReference, agentSubject } from "../../readmodels/agent/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { detachmentOf, removalOf } from "../mount/remove.ts";
import { write } from "../operation.ts";

/** Any other team's mount holds what its members wrote, whoever made it. */
const goesWith =
  (agent: Agent, { caller }: Scope) =>
  ({ ownerId, teamId }: Mount) =>
    teamId ? teamId === agent.teamId : ownerId === caller.accountId;

export const remove = write({
  name: "agent.delete",
  summary:
    "Erase an agent for good, with its shared memory and its owner's mounts. Other mounts are detached.",
  routes: ["DELETE /v0/agents/:agent"],
  access: "account",
  input: Fields({ agent: AgentReference, keepOutputs: Type.Optional(Type.Boolean()) }),
  output: Type.Object({
    slug: Type.String(),
    deleted: Type.Literal(true),
    unmounted: Count,
    detached: Count,
  }),
  on: { agent: agentSubject },
  guards: [mayEditAgent, mayDeleteAgent],
  async meets(agent, scope) {
    const mounts = await scope.world.find(Mount, { agentId: agent.id });
    return [heldOn(mounts.filter(goesWith(agent, scope)), leavesNoBreaker)];
  },
  async decide({ input, subject: agent }, scope) {
    const { world } = scope;
    const mounts = await world.find(Mount, { agentId: agent.id });
    const goes = goesWith(agent, scope);
    const events: NewEvent[] = [];
    for (const mount of mounts)
      events.push(...(await (goes(mount) ? removalOf(mount, input, scope) : detachmentOf(mount))));
    const attached = await world.find(Artifact, { attachedTo: `agent:${agent.id}` });
    const filed = await world.find(Artifact, { folderId: agent.folderId });
    const unmounted = mounts.filter(goes).length;
    return {
      events: [
        ...events,
        ...attached.flatMap(deleteArtifact),
        ...filed.filter(({ attachedTo }) => !attachedTo).flatMap(unfile),
        FolderDeleted.of({ folderId: agent.folderId }),
        AgentDeleted.of({ agentId: agent.id }),
      ],
      answer: () => ({
        slug: agent.slug,
        deleted: true as const,
        unmounted,
        detached: mounts.length - unmounted,
      }),
    };
  },
});
