import type { NewEvent } from "../event.ts";
import type { Folder } from "../folder/state.ts";
import type { Guard } from "../guard.ts";
import { ArtifactShared } from "../team/events.ts";
import {
  ArtifactArchived,
  ArtifactDeleted,
  ArtifactMoved,
  ArtifactReleased,
  ArtifactUnarchived,
} from "./events.ts";
import type { Artifact } from "./state.ts";

/** The agents and mounts that cannot do without an artifact. */
export interface Usage {
  usedBy: string[];
}

export const isUnused: Guard<Artifact & Usage> = {
  code: "ARTIFACT_IN_USE",
  holds: "No agent or mount depends on the artifact.",
  blocks: ({ id, alias, usedBy }) =>
    usedBy.length > 0 && `The artifact ${alias ?? id} is part of ${usedBy.join(" and ")}.`,
};

export const hasOtherVersions: Guard<Artifact> = {
  code: "LAST_VERSION",
  holds: "The artifact has more than one version.",
  blocks: ({ versionCount }) => versionCount === 1 && "An artifact's only version cannot be deleted.",
};

export const archiveArtifact = ({ id, archivedAt }: Artifact): NewEvent[] =>
  archivedAt ? [] : [ArtifactArchived.of({ artifactId: id })];

export const unarchiveArtifact = ({ id, archivedAt }: Artifact): NewEvent[] =>
  archivedAt ? [ArtifactUnarchived.of({ artifactId: id })] : [];

export const deleteArtifact = ({ id, type }: Artifact): NewEvent[] => [
  ArtifactDeleted.of({ artifactId: id, type }),
];

/** Lets an artifact outlive the agent or mount that it is attached to, and the folder that goes with that. */
export const releaseArtifact = (artifact: Artifact): NewEvent[] => [
  ArtifactReleased.of({ artifactId: artifact.id }),
  ...moveArtifact(artifact, null),
];

/** Filing an artifact in a team's folder shares it with that team. Taking it out again does not unshare it. */
export function moveArtifact({ id: artifactId, folderId, teamIds }: Artifact, to: Folder | null): NewEvent[] {
  const teamId = to?.teamId;
  return [
    ...(folderId === (to?.id ?? null) ? [] : [ArtifactMoved.of({ artifactId, folderId: to?.id ?? null })]),
    ...(teamId && !teamIds.includes(teamId) ? [ArtifactShared.of({ artifactId, teamId })] : []),
  ];
}
