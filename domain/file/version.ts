import type { Content } from "../artifact/content.ts";
import { VersionAdded } from "../artifact/events.ts";
import type { TextType } from "../artifact/kinds.ts";
import { addVersion, type Draft, lineOrNull, published, publishText } from "../artifact/publish.ts";
import type { Artifact } from "../artifact/state.ts";
import type { Mint } from "../mint.ts";
import { assertRevision } from "../revision.ts";

/** What a version holds. Text has the media type of its type, and a file has one of its own. */
export type Held = { content: Content } & ({ type: TextType } | { type: "file"; mimeType: string });

interface Notes {
  description?: string;
  creatorContext?: string;
}

export function publishHeld(draft: Draft, held: Held, mint: Mint) {
  if (held.type !== "file") return publishText({ ...draft, ...held }, mint);
  const artifactId = mint.randomId();
  const first = fileVersion({ artifactId, versionId: mint.id(), version: 1 }, held, draft);
  return { artifactId, events: [...published(artifactId, "file", draft), first] };
}

export function addHeld(
  artifact: Artifact,
  held: Held,
  given: Notes & { expectedRevision?: number },
  mint: Mint,
) {
  if (held.type !== "file") return addVersion(artifact, { ...given, ...held }, mint);
  assertRevision(artifact, given.expectedRevision);
  const place = { artifactId: artifact.id, versionId: mint.id(), version: artifact.lastVersion + 1 };
  return { versionId: place.versionId, events: [fileVersion(place, held, given)] };
}

const fileVersion = (
  place: { artifactId: string; versionId: string; version: number },
  { type, mimeType, content }: Held & { type: "file" },
  notes: Notes,
) =>
  VersionAdded.of({
    ...place,
    type,
    mimeType,
    content,
    description: lineOrNull("description", notes.description),
    creatorContext: lineOrNull("creatorContext", notes.creatorContext),
  });
