import Type from "typebox";
import { ownsArtifact } from "../../domain/artifact/guards.ts";
import { moveArtifact } from "../../domain/artifact/lifecycle.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { isUnlocked } from "../../domain/folder/guards.ts";
import { Folder } from "../../domain/folder/state.ts";
import { enforce } from "../../domain/guard.ts";
import { Nullable } from "../../domain/schema.ts";
import { FolderReference, unlockedFolder } from "../../readmodels/folder/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";

/** A folder to move to, or null for none. */
export const Destination = Type.Optional(Nullable(FolderReference));

export const destinationOf = (folder: string | null, scope: Scope) =>
  folder === null ? null : unlockedFolder({ folder }, scope);

export async function moveEvents(artifact: Artifact, to: Folder | null, scope: Scope) {
  enforce([ownsArtifact], artifact, scope);
  if (artifact.attachedTo) throw refuse("FOLDER_LOCKED", `The artifact is kept by ${artifact.attachedTo}.`);
  const from = artifact.folderId && (await scope.world.get(Folder, artifact.folderId));
  if (from) enforce([isUnlocked], from, scope);
  return moveArtifact(artifact, to);
}
