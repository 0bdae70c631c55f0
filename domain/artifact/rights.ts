import type { Caller } from "../caller.ts";
import { isMember, type Team } from "../team/state.ts";
import { atLeast, type HeldWorkspace, roleOf } from "../workspace/rights.ts";
import type { Artifact } from "./state.ts";

/** An artifact with its teams and workspaces: all that is needed to say what any caller may do. */
export interface SharedArtifact extends Artifact {
  teams: Team[];
  /** Those that it was added to, and in which its owner still has a role. */
  workspaces: HeldWorkspace[];
}

/** Owning an artifact, or being in a team that it is shared with. Knowing its id is no grant. */
export const hasGrant = (artifact: SharedArtifact, caller: Caller) =>
  artifact.ownerId === caller.accountId || artifact.teams.some((team) => isMember(team, caller));

/** A grant, or any role in a workspace that includes the artifact. */
export const canRead = (artifact: SharedArtifact, caller: Caller) =>
  hasGrant(artifact, caller) || artifact.workspaces.some((workspace) => roleOf(workspace, caller.accountId));

/** A grant, or being an editor of the workspace that owns the artifact, unless that is archived. */
export const canChange = (artifact: SharedArtifact, caller: Caller) =>
  hasGrant(artifact, caller) ||
  artifact.workspaces.some(
    (workspace) =>
      artifact.placements[workspace.id] === "owned" &&
      !workspace.archivedAt &&
      atLeast(roleOf(workspace, caller.accountId), "editor"),
  );
