import {
  ArtifactDeleted,
  ArtifactPatched,
  ArtifactPublished,
  VersionAdded,
  VersionDeleted,
  VersionRedacted,
} from "../../domain/artifact/events.ts";
import { ThreadDeleted, ThreadOpened } from "../../domain/thread/events.ts";
import { passages, stale, TITLE } from "../../readmodels/search/tables.ts";
import { on, type Projecting, type Projection } from "../projection.ts";
import { indexSome } from "./content.ts";

function putTitle(id: string, text: string | undefined, { rows }: Projecting): void {
  if (text !== undefined) rows.put(passages, { id, number: TITLE, section: null, text });
}

const removeTitle = (id: string, { rows }: Projecting) => rows.remove(passages, { id, number: TITLE });

const markStale = ({ artifactId }: { artifactId: string }, { rows, position }: Projecting) =>
  rows.put(stale, { id: artifactId, position, bytesRead: 0, progress: null });

const contentChanges = [
  on(VersionAdded, markStale),
  on(VersionDeleted, markStale),
  on(VersionRedacted, markStale),
  on(ArtifactDeleted, markStale),
];

export const searchProjections: Projection[] = [
  {
    tables: [passages, stale],
    reactions: [
      on(ArtifactPublished, ({ artifactId, title }, context) => putTitle(artifactId, title, context)),
      on(ArtifactPatched, ({ artifactId, title }, context) => putTitle(artifactId, title, context)),
      on(ArtifactDeleted, ({ artifactId }, context) => removeTitle(artifactId, context)),
      on(ThreadOpened, ({ threadId, title }, context) => putTitle(threadId, title, context)),
      on(ThreadDeleted, ({ threadId }, context) => removeTitle(threadId, context)),
      ...contentChanges,
    ],
    defers: { backlog: stale, wokenBy: contentChanges, step: indexSome },
  },
];
