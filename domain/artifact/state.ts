import { entity } from "../entity.ts";
import { withEntry } from "../entries.ts";
import { MadePublicAsset } from "../file/events.ts";
import type { JsonObject } from "../schema.ts";
import type { Column } from "../table/column.ts";
import {
  ColumnRemoved,
  ColumnsAdded,
  ImportFinished,
  RowAppended,
  RowDeleted,
  RowRedacted,
  RowRestored,
  RowUpdated,
  TableDefined,
} from "../table/events.ts";
import { ArtifactShared, ArtifactUnshared } from "../team/events.ts";
import { ItemSet } from "../workspace/events.ts";
import type { Ownership } from "../workspace/kinds.ts";
import {
  ArtifactArchived,
  ArtifactDeleted,
  ArtifactMoved,
  ArtifactPatched,
  ArtifactPublished,
  ArtifactReleased,
  ArtifactUnarchived,
  VersionAdded,
  VersionDeleted,
  VersionRedacted,
} from "./events.ts";
import type { ArtifactType, Visibility } from "./kinds.ts";

export interface Artifact {
  id: string;
  ownerId: string;
  type: ArtifactType;
  alias: string | null;
  visibility: Visibility;
  publicAsset: boolean;
  attachedTo: string | null;
  /** The teams that it is shared with. One that has been deleted stays here, and grants nothing. */
  teamIds: string[];
  /** By the id of each workspace that it was added to. As with a team, a deleted one grants nothing. */
  placements: Record<string, Ownership>;
  folderId: string | null;
  parentId: string | null;
  title: string;
  description: string | null;
  metadata: JsonObject | null;
  creatorContext: string | null;
  inputReferences: string[];
  /** Rises with every change that could be overwritten. */
  revision: number;
  mimeType: string | null;
  currentVersionId: string | null;
  /** The number of the newest version. Numbers are never used twice. */
  lastVersion: number;
  versionCount: number;
  /** A table's columns, kept apart from `metadata` so that replacing that cannot lose them. */
  columns: Column[];
  strict: boolean;
  lastRow: number;
  rowCount: number;
  createdAt: string;
  updatedAt: string;
  archivedAt: string | null;
}

export const Artifact = entity<Artifact>("artifact", {
  owner: (artifact) => artifact.ownerId,
  evolve: (on) => [
    on.create(ArtifactPublished, "artifactId", (data, { occurredAt }) => ({
      ownerId: data.ownerId,
      type: data.type,
      alias: data.alias,
      visibility: data.visibility,
      publicAsset: false,
      attachedTo: data.attachedTo,
      teamIds: [],
      placements: {},
      folderId: data.folderId,
      parentId: data.parentId,
      title: data.title ?? "",
      description: null,
      metadata: data.metadata ?? null,
      creatorContext: data.creatorContext ?? null,
      inputReferences: data.inputReferences ?? [],
      revision: 0,
      mimeType: null,
      currentVersionId: null,
      lastVersion: 0,
      versionCount: 0,
      columns: [],
      strict: false,
      lastRow: 0,
      rowCount: 0,
      createdAt: occurredAt,
      updatedAt: occurredAt,
      archivedAt: null,
    })),
    on.change(MadePublicAsset, "artifactId", () => ({ publicAsset: true })),
    on.change(VersionAdded, "artifactId", (artifact, data, { occurredAt }) => ({
      type: data.type,
      mimeType: data.mimeType,
      currentVersionId: data.versionId,
      lastVersion: data.version,
      versionCount: artifact.versionCount + 1,
      revision: artifact.revision + 1,
      updatedAt: occurredAt,
    })),
    on.change(VersionDeleted, "artifactId", (artifact, { successor }, { occurredAt }) => ({
      ...(successor && {
        type: successor.type,
        mimeType: successor.mimeType,
        currentVersionId: successor.versionId,
      }),
      versionCount: artifact.versionCount - 1,
      revision: artifact.revision + 1,
      updatedAt: occurredAt,
    })),
    on.change(VersionRedacted, "artifactId", (artifact, _data, { occurredAt }) => ({
      revision: artifact.revision + 1,
      updatedAt: occurredAt,
    })),
    on.change(ArtifactPatched, "artifactId", (artifact, { artifactId: _, ...fields }, { occurredAt }) => ({
      ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
      revision: artifact.revision + 1,
      updatedAt: occurredAt,
    })),
    on.change(ArtifactMoved, "artifactId", (_artifact, { folderId }) => ({ folderId })),
    on.change(ArtifactReleased, "artifactId", () => ({ attachedTo: null })),
    on.change(ArtifactArchived, "artifactId", (_artifact, _data, origin) => ({
      archivedAt: origin.occurredAt,
    })),
    on.change(ArtifactUnarchived, "artifactId", () => ({ archivedAt: null })),
    on.change(ArtifactDeleted, "artifactId", () => null),
    on.change(ArtifactShared, "artifactId", ({ teamIds }, { teamId }) => ({ teamIds: [...teamIds, teamId] })),
    on.change(ArtifactUnshared, "artifactId", ({ teamIds }, { teamId }) => ({
      teamIds: teamIds.filter((id) => id !== teamId),
    })),
    on.change(ItemSet, "artifactId", ({ placements }, { workspaceId, ownership }) => ({
      placements: withEntry(placements, workspaceId, ownership),
    })),
    on.change(TableDefined, "tableId", (table, { columns, strict }) => ({
      columns,
      strict,
      revision: table.revision + 1,
    })),
    on.change(ColumnsAdded, "tableId", (table, { columns }) => ({ columns: [...table.columns, ...columns] })),
    on.change(ColumnRemoved, "tableId", ({ columns }, removed) => ({
      columns: columns.filter(({ name }) => name !== removed.name),
    })),
    on.change(RowAppended, "tableId", (table, { sequence }, { occurredAt }) => ({
      lastRow: sequence,
      rowCount: table.rowCount + 1,
      updatedAt: occurredAt,
    })),
    on.change(RowUpdated, "tableId", (_table, _data, { occurredAt }) => ({ updatedAt: occurredAt })),
    on.change(RowDeleted, "tableId", (table, _data, { occurredAt }) => ({
      rowCount: table.rowCount - 1,
      updatedAt: occurredAt,
    })),
    on.change(RowRestored, "tableId", (table, { wasDeleted }, { occurredAt }) => ({
      rowCount: table.rowCount + (wasDeleted ? 1 : 0),
      updatedAt: occurredAt,
    })),
    on.change(RowRedacted, "tableId", (_table, _data, { occurredAt }) => ({ updatedAt: occurredAt })),
    on.change(ImportFinished, "tableId", (_table, { rowCount }) => ({ lastRow: rowCount, rowCount })),
  ],
});
