import Type, { type Static } from "typebox";
import { FOLDER_KINDS } from "../../domain/folder/events.ts";
import type { Folder } from "../../domain/folder/state.ts";
import { Time, Uuid } from "../../domain/schema.ts";
import { Team } from "../../domain/team/state.ts";
import type { World } from "../scope.ts";

export const FolderView = Type.Object({
  id: Uuid,
  slug: Type.String(),
  teamSlug: Type.Optional(Type.String()),
  kind: Type.Enum(FOLDER_KINDS),
  createdAt: Time,
});

export async function folderView(folder: Folder, world: World): Promise<Static<typeof FolderView>> {
  const { id, slug, teamId, kind, createdAt } = folder;
  const team = teamId ? await world.get(Team, teamId) : undefined;
  return { id, slug, teamSlug: team?.slug, kind, createdAt };
}
