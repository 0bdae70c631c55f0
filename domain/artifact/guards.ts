import type { Guard } from "../guard.ts";
import { canChange, canRead, type SharedArtifact } from "./rights.ts";
import type { Artifact } from "./state.ts";

export const mayEdit: Guard<SharedArtifact> = {
  code: "FORBIDDEN",
  holds: "The account may change the artifact.",
  blocks: (artifact, { caller }) =>
    !canChange(artifact, caller) &&
    "Only the artifact's owner, its teams and its workspace's editors may change it.",
};

/** For what a team's members may not do: delete it, share it, or change who can find it. */
export const ownsArtifact: Guard<Artifact> = {
  code: "FORBIDDEN",
  holds: "The account owns the artifact.",
  blocks: (artifact, { caller }) =>
    artifact.ownerId !== caller.accountId && "Only the artifact's owner may do that.",
};

export const takesVersions: Guard<Artifact> = {
  code: "INVALID_ARTIFACT_TYPE",
  holds: "The artifact takes versions.",
  blocks: (artifact) => artifact.type === "table" && "A table has rows, not versions.",
};

export const isTable: Guard<Artifact> = {
  code: "INVALID_ARTIFACT_TYPE",
  holds: "The artifact is a table.",
  blocks: (artifact) => artifact.type !== "table" && `The artifact is ${artifact.type}, not a table.`,
};

/** Whoever edits a title or deletes a row before sharing a link does not mean the link to show what was there. */
export const maySeePast: Guard<SharedArtifact> = {
  code: "FORBIDDEN",
  holds: "The account may see the artifact's past.",
  blocks: (artifact, { caller }) =>
    !canRead(artifact, caller) && "An artifact's past is only for its owner, its teams and its workspaces.",
};
