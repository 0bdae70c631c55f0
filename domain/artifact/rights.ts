import type { Caller } from "../caller.ts";
import { isMember, type Team } from "../team/state.ts";
import type { Artifact } from "./state.ts";

/** An artifact with the teams that it is shared with: all that is needed to say what any caller may do. */
export interface SharedArtifact extends Artifact {
  teams: Team[];
}

/** Owning an artifact, or being in a team that it is shared with. Knowing its id is no grant. */
export const hasGrant = (artifact: SharedArtifact, caller: Caller) =>
  artifact.ownerId === caller.accountId || artifact.teams.some((team) => isMember(team, caller));
