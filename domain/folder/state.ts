import { entity } from "../entity.ts";
import { type FOLDER_KINDS, FolderCreated, FolderDeleted, FolderRenamed } from "./events.ts";

/** An account or a team: exactly one is set. */
export interface FolderOwner {
  accountId: string | null;
  teamId: string | null;
}

export interface Folder extends FolderOwner {
  id: string;
  slug: string;
  kind: (typeof FOLDER_KINDS)[number];
  createdBy: string | null;
  createdAt: string;
}

export const Folder = entity<Folder>("folder", {
  owner: (folder) => folder.accountId,
  evolve: (on) => [
    on.create(FolderCreated, "folderId", ({ accountId, teamId, slug, kind }, origin) => ({
      accountId,
      teamId,
      slug,
      kind,
      createdBy: origin.accountId,
      createdAt: origin.occurredAt,
    })),
    on.change(FolderRenamed, "folderId", (_folder, { slug }) => ({ slug })),
    on.change(FolderDeleted, "folderId", () => null),
  ],
});
