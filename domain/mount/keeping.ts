import type { Draft } from "../artifact/publish.ts";
import type { NewEvent } from "../event.ts";
import { FolderCreated } from "../folder/events.ts";
import type { FolderOwner } from "../folder/state.ts";
import type { Mint } from "../mint.ts";
import { PrivateFolderMade } from "./events.ts";
import type { HeldMount } from "./rights.ts";
import { idIn, type Mount } from "./state.ts";

/** Whose an artifact of a mount is, and where it is filed. Spread it into the artifact's draft. */
export type Keeping = Required<Pick<Draft, "ownerId" | "teams" | "attachedTo" | "folderId" | "visibility">>;

export const attachmentOf = ({ id }: Pick<Mount, "id">) => `mount:${id}`;

/**
 * For what all of a mount's operators share. On a team mount its owner is the team and no account, so that
 * whoever leaves the team keeps nothing, and no member can share it or change who can find it.
 */
export const keptInCommon = (mount: HeldMount): Keeping => ({
  ownerId: mount.teamId ?? mount.createdBy,
  teams: mount.team ? [mount.team] : [],
  attachedTo: attachmentOf(mount),
  folderId: mount.folderId,
  visibility: "private",
});

/** For what is one account's alone. The events make its folder, so call this once in a decision. */
export function keptPrivately(
  mount: HeldMount,
  accountId: string,
  mint: Mint,
): { keeping: Keeping; events: NewEvent[] } {
  const made = mount.teamId ? idIn(mount.privateFolders, accountId) : mount.folderId;
  const folderId = made ?? mint.id();
  const keeping = { ...keptInCommon(mount), ownerId: accountId, teams: [], folderId };
  if (made) return { keeping, events: [] };
  const folder = folderOf(mount, folderId, { accountId, teamId: null });
  return { keeping, events: [folder, PrivateFolderMade.of({ mountId: mount.id, accountId, folderId })] };
}

/** Nobody can choose a slug with a dot, so this one is free. */
export const folderOf = ({ agentSlug, shortId }: Mount, folderId: string, owner: FolderOwner) =>
  FolderCreated.of({ folderId, ...owner, slug: `mount.${agentSlug}.${shortId}`, kind: "mount" });
