import { Artifact } from "../../domain/artifact/state.ts";
import { type Caller, principalOf } from "../../domain/caller.ts";
import { RevokedLink } from "../../domain/share/state.ts";
import { assertUsableBy, badLink, type LinkClaims, readLink } from "../../domain/share/token.ts";
import { collaboratorsOf } from "../../domain/thread/collaborators.ts";
import type { World } from "../scope.ts";
import { findThread } from "../thread/subject.ts";

/**
 * The accounts that may share something now: an artifact's owner, or a thread's collaborators. An artifact's
 * comments are shared with the artifact, and never by themselves.
 */
export async function sharersOf(
  { kind, subjectId }: Pick<LinkClaims, "kind" | "subjectId">,
  world: World,
): Promise<string[]> {
  if (kind === "artifact") {
    const artifact = await world.get(Artifact, subjectId);
    return artifact ? [artifact.ownerId] : [];
  }
  const thread = await findThread(world, subjectId);
  return thread && !thread.artifactId ? collaboratorsOf(thread) : [];
}

/** The caller as the holder of a share link. Anyone can sign a token for anything, so its every use is checked. */
export async function holding(token: string, caller: Caller, world: World, now: string): Promise<Caller> {
  const link = readLink(token);
  assertUsableBy(link, caller.accountId, now);
  if (!(await sharersOf(link, world)).includes(link.issuerId))
    throw badLink(`names no ${link.kind} that its issuer may share now`);
  if (await world.get(RevokedLink, link.id)) throw badLink("has been revoked");
  return { ...caller, link, actor: principalOf(caller) ? caller.actor : "guest" };
}
