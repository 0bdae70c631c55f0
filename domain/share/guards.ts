import { canChange, type SharedArtifact } from "../artifact/rights.ts";
import type { Guard } from "../guard.ts";
import type { Thread } from "../thread/state.ts";
import { linkAllows } from "./link.ts";

export const mayAddVersion: Guard<SharedArtifact> = {
  code: "FORBIDDEN",
  holds: "The account may change the artifact.",
  blocks: (artifact, { caller }) =>
    !canChange(artifact, caller) &&
    !linkAllows(caller, `artifact:${artifact.id}`, "version:create") &&
    "Only the artifact's owner, its teams, and those whose share link allows it may add a version.",
};

/** Whoever can see a conversation may write in it, unless they came to it by a link that only reads. */
const mayCommentOn = <Subject>(nameOf: (subject: Subject) => string): Guard<Subject> => ({
  code: "FORBIDDEN",
  holds: "The caller does not come by a read-only share link.",
  blocks: (subject, { caller }) =>
    linkAllows(caller, nameOf(subject)) &&
    !linkAllows(caller, nameOf(subject), "comment") &&
    "That share link only reads.",
});

export const mayComment = mayCommentOn(({ id }: SharedArtifact) => `artifact:${id}`);

export const mayPost = mayCommentOn(({ id, artifactId }: Thread) =>
  artifactId ? `artifact:${artifactId}` : `thread:${id}`,
);
