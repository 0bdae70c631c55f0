import { refuse } from "../../domain/errors.ts";
import { idIn } from "../../domain/mount/state.ts";
import { Session } from "../../domain/session/state.ts";
import type { Source } from "../../domain/workspace/kinds.ts";
import type { Workspace } from "../../domain/workspace/state.ts";
import { findMount } from "../../readmodels/mount/subject.ts";
import type { Deciding } from "../operation.ts";

/**
 * Every write to a workspace passes here. It answers the mount in whose session the write is made, if any, and
 * refuses it where that mount has the workspace in `read` slots alone.
 */
export async function admitWrite(workspace: Workspace, { world, runId }: Deciding): Promise<Source | null> {
  const session = runId && (await world.one(Session, { runId }));
  const mount = session && (await findMount(world, session.mountId));
  if (!mount) return null;
  const declared = mount.agent?.manifest.workspaceBindings ?? [];
  const slots = declared.filter(({ name }) => idIn(mount.workspaceSlots, name) === workspace.id);
  if (slots[0] && workspace.mountId !== mount.id && slots.every(({ access }) => access === "read")) {
    const why = `The session's mount has ${workspace.slug} in the slot ${slots[0].name}, which only reads.`;
    throw refuse("WORKSPACE_BINDING_READ_ONLY", why);
  }
  return { mountId: mount.id, agentSlug: mount.agentSlug };
}
