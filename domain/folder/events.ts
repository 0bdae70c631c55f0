import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";

/** People make `regular` folders. The others are made and removed with the agent or mount that they are for. */
export const FOLDER_KINDS = ["regular", "agent", "mount"] as const;

export const FolderCreated = event("folder.created", {
  structure: {
    folderId: Uuid,
    /** Exactly one of these two owns it. */
    accountId: Nullable(Type.String()),
    teamId: Nullable(Uuid),
    slug: Type.String(),
    kind: Type.Enum(FOLDER_KINDS),
  },
});

export const FolderRenamed = event("folder.renamed", { structure: { folderId: Uuid, slug: Type.String() } });

/** The folder is empty by then. */
export const FolderDeleted = event("folder.deleted", { structure: { folderId: Uuid } });
