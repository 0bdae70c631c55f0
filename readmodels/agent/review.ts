import Type, { type Static } from "typebox";
import { checkManifest } from "../../domain/agent/check.ts";
import { type Fault, fault } from "../../domain/agent/fault.ts";
import { type Mention, mentionsIn } from "../../domain/agent/parts.ts";
import { type Candidates, pin } from "../../domain/agent/pin.ts";
import type { Owner } from "../../domain/agent/publish.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { sentence } from "../../domain/problems.ts";
import { Fields, JsonObject, Nullable } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { opensByAlias } from "../artifact/subject.ts";
import { publisherOf } from "../publisher/subject.ts";
import type { Scope, World } from "../scope.ts";
import { withStaged } from "../surface/templates.ts";
import { TeamReference } from "../team/subject.ts";
import { agentOf, callerOrTeam } from "./subject.ts";

export const Weight = Nullable(Type.Integer({ minimum: -1_000_000, maximum: 1_000_000 }));

export const Submission = Fields({
  manifest: JsonObject,
  teamSlug: Type.Optional(TeamReference),
  /** Lists the agent for everybody. Left out, the listing stays as it is. */
  publish: Type.Optional(Type.Boolean()),
  isFeatured: Type.Optional(Weight),
});

/** All that publishing a manifest would come to, and all that stands in its way. */
export async function review(submission: Static<typeof Submission>, scope: Scope<AccountCaller>) {
  const { world, settings } = scope;
  assertWithin(settings.limits, "rowBytes", jsonBytes(submission.manifest), "manifest");
  const owner = await callerOrTeam(submission.teamSlug, scope);
  const { sections, faults } = checkManifest(submission.manifest);
  const current = sections.slug ? await agentOf(world, owner, sections.slug) : undefined;
  // Surfaces are added on the server, so the author's file may not know of them.
  const declared = sections.surfaces ?? current?.manifest.surfaces;
  const surfaces = current ? await withStaged(declared, current.id, world) : declared;
  const manifest = { ...sections, ...(surfaces && { surfaces }) };
  const mentions = mentionsIn(manifest).map(async (mention) => ({
    ...mention,
    ...(await candidates(mention, owner, current, scope)),
  }));
  const pinned = pin(await Promise.all(mentions), current?.id);
  const unapproved = submission.publish ? await listingFaults(owner, world) : [];
  return {
    owner,
    current,
    manifest,
    parts: pinned.parts,
    errors: [...faults, ...pinned.faults, ...unapproved].map((each) => ({
      ...each,
      message: sentence(each),
    })),
    warnings: pinned.warnings.map(sentence),
  };
}

export async function listingFaults(owner: Owner, world: World): Promise<Fault[]> {
  const status = (await publisherOf(world, owner))?.status;
  if (status === "approved") return [];
  const problem = `needs an approved publisher, and the owner${status ? `'s is ${status}` : " has none"}`;
  return [fault(["publish"], problem, "PUBLISHER_REQUIRED")];
}

/** A team's agent keeps the artifact that it has, so that whoever republishes does not swap in their namesake. */
async function candidates(
  { alias }: Mention,
  { ownerId, teamId }: Owner,
  current: Agent | undefined,
  scope: Scope,
): Promise<Candidates> {
  const own = await scope.world.one(Artifact, { ownerId, alias });
  if (own && !teamId) return { owned: [own], foreign: false };
  const keptId = current?.parts.find((part) => part.alias === alias)?.artifactId;
  const kept = keptId && (await scope.world.get(Artifact, keptId));
  // The team's own copy of a former member's artifact may have had to go without the alias.
  if (kept && kept.ownerId === teamId) return { owned: [kept], foreign: false };
  const named = await scope.world.find(Artifact, { alias });
  const shared = named.filter(({ teamIds }) => teamId && teamIds.includes(teamId));
  const chosen = named.find(({ id }) => current?.parts.some((part) => part.artifactId === id)) ?? own;
  if (chosen || shared.length > 0) return { owned: chosen ? [chosen] : shared, foreign: false };
  const seen = await Promise.all(named.map((artifact) => opensByAlias(artifact, scope)));
  return { owned: [], foreign: seen.includes(true) };
}
