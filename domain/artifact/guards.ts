import type { Guard } from "../guard.ts";
import type { Artifact } from "./state.ts";

export const mayEdit: Guard<Artifact> = {
  code: "FORBIDDEN",
  holds: "The account may change the artifact.",
  blocks: (artifact, { caller }) =>
    artifact.ownerId !== caller.accountId && "Only the artifact's owner may change it.",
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
