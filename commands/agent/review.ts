import { checkManifest } from "../../domain/agent/check.ts";
import { type Mention, mentionsIn } from "../../domain/agent/parts.ts";
import { type Candidates, pin } from "../../domain/agent/pin.ts";
import type { Owner } from "../../domain/agent/publish.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { agentOf } from "../../readmodels/agent/subject.ts";
import { opensByAlias } from "../../readmodels/artifact/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";

/** All that publishing a manifest for an owner would come to, and all that stands in its way. */
export async function review(given: JsonObject, owner: Owner, scope: Scope) {
  assertWithin(scope.settings.limits, "rowBytes", jsonBytes(given), "manifest");
  const { sections, faults } = checkManifest(given);
  const current = sections.slug ? await agentOf(scope.world, owner, sections.slug) : undefined;
  const surfaces = sections.surfaces ?? current?.manifest.surfaces;
  const manifest = { ...sections, ...(surfaces && { surfaces }) };
  const mentions = mentionsIn(manifest).map(async (mention) => ({
    ...mention,
    ...(await candidates(mention, owner, current, scope)),
  }));
  const pinned = pin(await Promise.all(mentions));
  return { ...pinned, manifest, current, faults: [...faults, ...pinned.faults] };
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
  const named = await scope.world.find(Artifact, { alias });
  const shared = named.filter(({ teamIds }) => teamId && teamIds.includes(teamId));
  const chosen = shared.find(({ id }) => current?.parts.some((part) => part.artifactId === id)) ?? own;
  if (chosen || shared.length > 0) return { owned: chosen ? [chosen] : shared, foreign: false };
  const seen = await Promise.all(named.map((artifact) => opensByAlias(artifact, scope)));
  return { owned: [], foreign: seen.includes(true) };
}
