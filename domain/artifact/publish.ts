import type { NewEvent } from "../event.ts";
import type { Mint } from "../mint.ts";
import { assertRevision } from "../revision.ts";
import type { JsonObject } from "../schema.ts";
import type { Column } from "../table/column.ts";
import { TableDefined } from "../table/events.ts";
import { shareWith } from "../team/share.ts";
import type { Team } from "../team/state.ts";
import { lineOrNull, oneLine } from "../text.ts";
import type { Content } from "./content.ts";
import { ArtifactPublished, ArtifactStarred, VersionAdded } from "./events.ts";
import { type ArtifactType, TEXT_MEDIA_TYPES, type TextType, type Visibility } from "./kinds.ts";
import type { Artifact } from "./state.ts";

export interface Draft {
  ownerId: string;
  title: string;
  visibility: Visibility;
  alias?: string;
  attachedTo?: string;
  teams?: Pick<Team, "id">[];
  folderId?: string;
  starred?: boolean;
  parentId?: string;
  inputReferences?: string[];
  metadata?: JsonObject;
  creatorContext?: string;
}

/** Text has the media type of its type, and a file has one of its own. */
export type Format = { type: TextType } | { type: "file"; mimeType: string };

export type NewVersion = Format & { content: Content; description?: string; creatorContext?: string };

export function publishVersion(draft: Draft, first: NewVersion, mint: Mint) {
  const artifactId = mint.randomId();
  const added = versionAdded(artifactId, mint.id(), 1, { creatorContext: draft.creatorContext, ...first });
  return { artifactId, events: [...published(artifactId, first.type, draft), added] };
}

export const publishText = (draft: Draft & NewVersion & { type: TextType }, mint: Mint) =>
  publishVersion(draft, draft, mint);

export function publishTable(
  draft: Draft & { columns: Column[]; strict: boolean },
  mint: Pick<Mint, "randomId">,
) {
  const artifactId = mint.randomId();
  const { columns, strict } = draft;
  return {
    artifactId,
    events: [
      ...published(artifactId, "table", draft),
      TableDefined.of({ tableId: artifactId, columns, strict }),
    ],
  };
}

export function addVersion(
  artifact: Pick<Artifact, "id" | "revision" | "lastVersion">,
  next: NewVersion & { expectedRevision?: number },
  mint: Mint,
) {
  assertRevision(artifact, next.expectedRevision);
  const versionId = mint.id();
  return { versionId, events: [versionAdded(artifact.id, versionId, artifact.lastVersion + 1, next)] };
}

/** The Tokenrip CLI saves a table under its title, so a separator in one could leave the working directory. */
export function artifactTitle(type: ArtifactType, title: string): string {
  const line = oneLine("title", title);
  return type === "table" ? line.replaceAll("/", "／").replaceAll("\\", "＼") : line;
}

function published(artifactId: string, type: ArtifactType, draft: Draft): NewEvent[] {
  const event = ArtifactPublished.of({
    artifactId,
    ownerId: draft.ownerId,
    type,
    alias: draft.alias ?? null,
    visibility: draft.visibility,
    attachedTo: draft.attachedTo ?? null,
    folderId: draft.folderId ?? null,
    parentId: draft.parentId ?? null,
    title: artifactTitle(type, draft.title),
    metadata: draft.metadata ?? null,
    creatorContext: lineOrNull("creatorContext", draft.creatorContext),
    inputReferences: (draft.inputReferences ?? []).map((each) => oneLine("inputReferences", each)),
  });
  return [
    event,
    ...shareWith({ id: artifactId, teams: [] }, draft.teams ?? []),
    ...(draft.starred ? [ArtifactStarred.of({ accountId: draft.ownerId, artifactId })] : []),
  ];
}

function versionAdded(artifactId: string, versionId: string, version: number, next: NewVersion): NewEvent {
  return VersionAdded.of({
    artifactId,
    versionId,
    version,
    type: next.type,
    mimeType: next.type === "file" ? next.mimeType : TEXT_MEDIA_TYPES[next.type],
    content: next.content,
    description: lineOrNull("description", next.description),
    creatorContext: lineOrNull("creatorContext", next.creatorContext),
  });
}
