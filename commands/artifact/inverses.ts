import * as events from "../../domain/artifact/events.ts";
import { starId } from "../../domain/artifact/star.ts";
import { filing } from "../folder/inverses.ts";
import { type Aspect, GONE, touch } from "../undo/aspect.ts";
import { inversesOf, none } from "../undo/inverse.ts";
import { archival, currentVersion, details, starring } from "./aspects.ts";

const ofArtifact =
  (...aspects: Aspect[]) =>
  ({ artifactId }: { artifactId: string }) =>
    aspects.flatMap((each) => touch(each, artifactId));

const star = (mark: Parameters<typeof starId>[0]) => touch(starring, starId(mark));

export const artifactInverses = inversesOf(events, {
  ArtifactPublished: ({ artifactId, attachedTo }) =>
    touch(archival, artifactId, attachedTo ? {} : { founds: true }),
  VersionAdded: ({ artifactId, version }) => (version > 1 ? touch(currentVersion, artifactId) : []),
  ArtifactPatched: ofArtifact(...details),
  ArtifactMoved: ofArtifact(filing),
  ArtifactReleased: none("The agent or mount that kept it no longer does."),
  ArtifactArchived: ofArtifact(archival),
  ArtifactUnarchived: ofArtifact(archival),
  ArtifactStarred: star,
  ArtifactUnstarred: star,
  ArtifactDeleted: none(GONE),
  VersionDeleted: none(GONE),
  VersionRedacted: none(GONE),
});
