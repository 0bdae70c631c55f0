import { invalid } from "../errors.ts";
import type { NewEvent } from "../event.ts";
import { ArtifactShared } from "./events.ts";
import type { Team } from "./state.ts";

/** An artifact's teams are all loaded whenever it is. */
export const MAX_TEAMS_PER_ARTIFACT = 50;

/** Shares an artifact with those of `wanted` that are not among its teams yet. */
export function shareWith(artifact: { id: string; teams: Team[] }, wanted: Pick<Team, "id">[]): NewEvent[] {
  const added = new Set(wanted.map(({ id }) => id));
  for (const { id } of artifact.teams) added.delete(id);
  if (artifact.teams.length + added.size > MAX_TEAMS_PER_ARTIFACT)
    throw invalid("teams", `would pass the limit of ${MAX_TEAMS_PER_ARTIFACT} teams for one artifact`);
  return [...added].map((teamId) => ArtifactShared.of({ artifactId: artifact.id, teamId }));
}
