import { isDeepStrictEqual } from "node:util";
import Type from "typebox";
import type { Agent } from "../../domain/agent/state.ts";
import { refuse } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { enforce } from "../../domain/guard.ts";
import { WorkspaceSlotSet } from "../../domain/mount/events.ts";
import { idIn, type Mount } from "../../domain/mount/state.ts";
import { Fields, Line } from "../../domain/schema.ts";
import { LadderSet, WorkspaceCreated } from "../../domain/workspace/events.ts";
import { ladderOf } from "../../domain/workspace/maturity.ts";
import { mayWrite } from "../../domain/workspace/rights.ts";
import { Workspace } from "../../domain/workspace/state.ts";
import { deployedMountSubject, MountReference } from "../../readmodels/mount/subject.ts";
import { MountView, showingMount } from "../../readmodels/mount/view.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { inWorkspace, WorkspaceReference, workspaceSubject } from "../../readmodels/workspace/subject.ts";
import { type Deciding, write } from "../operation.ts";

export const WorkspacesBySlot = Type.Record(Type.String(), WorkspaceReference, { maxProperties: 100 });

function slotNamed({ slug, manifest }: Agent, name: string) {
  const slot = manifest.workspaceBindings?.find((each) => each.name === name);
  if (!slot) throw refuse("WORKSPACE_SLOT_NOT_FOUND", `The agent ${slug} has no workspace slot ${name}.`);
  return slot;
}

/** Fills slots of a mount, each with a workspace in which the caller has the role that the slot takes. */
export async function bindWorkspaces(
  mount: Mount,
  agent: Agent,
  wanted: Record<string, string> | undefined,
  scope: Scope,
) {
  const events = [];
  for (const [slot, reference] of Object.entries(wanted ?? {})) {
    const { access } = slotNamed(agent, slot);
    const workspace = await resolve(workspaceSubject, reference, scope);
    if (access !== "read") enforce(mayWrite, workspace, scope);
    if (idIn(mount.workspaceSlots, slot) !== workspace.id)
      events.push(WorkspaceSlotSet.of({ mountId: mount.id, slot, workspaceId: workspace.id }));
  }
  return events;
}

/** Makes the workspace that a manifest asks for as its mount's memory, or brings its ladder up to date. */
export async function provideWorkspace(
  mount: Mount,
  { manifest }: Agent,
  { world, mint }: Deciding,
): Promise<NewEvent[]> {
  if (!manifest.workspace) return [];
  const { id: mountId, ownerId, teamId, agentSlug, shortId } = mount;
  const ladder = ladderOf(manifest.workspace);
  const made = await world.one(Workspace, { mountId });
  if (made)
    return isDeepStrictEqual(made, { ...made, ...ladder })
      ? []
      : [LadderSet.of({ workspaceId: made.id, ...ladder })];
  // Nobody can choose a slug with a dot, so this one is free.
  const words = { slug: `mount.${agentSlug}.${shortId}`, name: `Memory of ${agentSlug}`, description: null };
  return [WorkspaceCreated.of({ workspaceId: mint.id(), ownerId, teamId, mountId, ...ladder, ...words })];
}

const ofSlot = { mount: MountReference, slot: Line(200) };

export const bind = write({
  name: "agent.mount-workspace",
  summary: "Fill one of a mount's workspace slots.",
  routes: ["PUT /v0/mounts/:mount/workspace-bindings/:slot"],
  access: "account",
  input: Fields({ ...ofSlot, ...inWorkspace }),
  output: MountView,
  on: { mount: deployedMountSubject },
  decide: async ({ input: { slot, workspace }, subject: mount }, scope) => ({
    events: await bindWorkspaces(mount, mount.agent, { [slot]: workspace }, scope),
    answer: showingMount(mount.id, scope.world),
  }),
});

export const unbind = write({
  name: "agent.unbind-workspace",
  summary: "Empty one of a mount's workspace slots. The workspace stays as it is.",
  routes: ["DELETE /v0/mounts/:mount/workspace-bindings/:slot"],
  access: "account",
  input: Fields(ofSlot),
  output: MountView,
  on: { mount: deployedMountSubject },
  decide({ input: { slot }, subject: mount }, { world }) {
    // A slot that the manifest has dropped can still be emptied.
    const filled = idIn(mount.workspaceSlots, slot) !== undefined;
    if (!filled) slotNamed(mount.agent, slot);
    return {
      events: filled ? [WorkspaceSlotSet.of({ mountId: mount.id, slot, workspaceId: null })] : [],
      answer: showingMount(mount.id, world),
    };
  },
});
