import * as events from "../../domain/team/events.ts";
import { sharing } from "../artifact/aspects.ts";
import { touch } from "../undo/aspect.ts";
import { noInverse } from "../undo/inverse.ts";

const share = ({ artifactId, teamId }: { artifactId: string; teamId: string }) =>
  touch(sharing, artifactId, { key: teamId });

export const teamInverses = noInverse(events, "Teams and memberships are never undone.", {
  ArtifactShared: share,
  ArtifactUnshared: share,
});
