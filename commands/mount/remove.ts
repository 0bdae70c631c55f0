import sql from "sql-template-tag";
import Type from "typebox";
import { deleteArtifact, releaseArtifact } from "../../domain/artifact/lifecycle.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { leavesNoBreaker } from "../../domain/breaker/guards.ts";
import { refuse } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { FolderDeleted } from "../../domain/folder/events.ts";
import { enforce, heldOn } from "../../domain/guard.ts";
import { MountDetached, Unmounted } from "../../domain/mount/events.ts";
import { attachmentOf } from "../../domain/mount/keeping.ts";
import { managesMount } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { TeamDeleted } from "../../domain/team/events.ts";
import { plural } from "../../domain/text.ts";
import { MountReference, mountSubject } from "../../readmodels/mount/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { cascade } from "../cascade.ts";
import { write } from "../operation.ts";

export const unmount = write({
  name: "agent.unmount",
  summary: "Erase a mount for good, with its context, its tables and every operator's memory in it.",
  routes: ["DELETE /v0/mounts/:mount"],
  access: "account",
  input: Fields({
    mount: MountReference,
    keepOutputs: Type.Optional(Type.Boolean({ description: "Leave session outputs with their authors." })),
  }),
  output: Type.Object({ id: Uuid, unmounted: Type.Literal(true) }),
  on: { mount: mountSubject },
  guards: [managesMount],
  meets: async (mount) => [heldOn([mount], leavesNoBreaker)],
  decide: async ({ input, subject: mount }, scope) => ({
    events: await removalOf(mount, input, scope),
    answer: () => ({ id: mount.id, unmounted: true as const }),
  }),
});

/** The events that erase a mount and all that is attached to it. Its sessions end by cascade. It checks only its breaker. */
export async function removalOf(
  mount: Mount,
  { keepOutputs = false }: { keepOutputs?: boolean },
  scope: Scope,
): Promise<NewEvent[]> {
  enforce([leavesNoBreaker], [mount], scope);
  const attached = await scope.world.find(Artifact, { attachedTo: attachmentOf(mount) });
  const kept = keepOutputs ? await outputsOf(mount, scope) : new Set();
  const folderIds = [mount.folderId, ...Object.values(mount.privateFolders)];
  return [
    ...attached.flatMap((each) => (kept.has(each.id) ? releaseArtifact(each) : deleteArtifact(each))),
    ...folderIds.map((folderId) => FolderDeleted.of({ folderId })),
    Unmounted.of({ mountId: mount.id }),
  ];
}

/** The events that leave somebody else's mount with all that it holds, when its agent is deleted. */
export const detachmentOf = ({ id }: Mount): NewEvent[] => [MountDetached.of({ mountId: id })];

async function outputsOf({ id }: Mount, { world }: Scope) {
  const outputs = await world.query<{ id: string }>(
    sql`select output_id as id from sessions where mount_id = ${id} and output_id is not null`,
  );
  return new Set(outputs.map((output) => output.id));
}

/** What a team's mounts hold is the team's alone, so with the team gone nobody could read or erase it. */
export const mountsHoldTheirTeam = cascade(TeamDeleted, async ({ teamId }, world) => {
  const { length } = await world.find(Mount, { teamId });
  if (length > 0)
    throw refuse("TEAM_HAS_MOUNTS", `The team would end, but still has ${plural(length, "mount")}.`);
  return [];
});
