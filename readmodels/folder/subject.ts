import { Folder } from "../../domain/folder/state.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import type { Subject } from "../subject.ts";

export const FolderReference = Reference("A folder's slug or id.");

export const folderSubject: Subject<Folder> = {
  kind: "folder",
  missing: "FOLDER_NOT_FOUND",
  async find(reference, { world, caller: { accountId } }) {
    if (!accountId) return undefined;
    if (!isUuid(reference)) return world.one(Folder, { accountId, slug: reference });
    const folder = await world.get(Folder, reference);
    return folder?.accountId === accountId ? folder : undefined;
  },
  id: (folder) => folder.id,
};
