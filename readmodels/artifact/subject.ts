import { canRead, hasGrant, type SharedArtifact } from "../../domain/artifact/rights.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import { linkAllows } from "../../domain/share/link.ts";
import { findAccount, isColleague } from "../account/subject.ts";
import type { Scope } from "../scope.ts";
import { type Subject, scopedName } from "../subject.ts";
import { findTeam } from "../team/subject.ts";
import { withTeams } from "./grants.ts";

export const ArtifactReference = Reference("An artifact's id, its alias, `~owner/alias` or `_team/alias`.");

export const artifactSubject: Subject<SharedArtifact> = {
  kind: "artifact",
  async find(reference, scope) {
    const id = reference.toLowerCase();
    // A guest's link lets them past the door, and must not let them write to whatever else they can read.
    if (scope.caller.actor === "guest" && !linkAllows(scope.caller, `artifact:${id}`)) return undefined;
    if (isUuid(id)) return byId(id, scope);
    const { owner, team, name } = scopedName(reference);
    if (team) return byTeamAlias(team, name, scope);
    return owner ? byOwnerAlias(owner, name, scope) : byBareAlias(name, scope);
  },
  id: (artifact) => artifact.id,
};

/** An id cannot be guessed, so holding one opens any artifact that is not private. */
async function byId(id: string, { world, caller }: Scope) {
  const found = await world.get(Artifact, id);
  if (!found) return undefined;
  const artifact = await withTeams(found, world);
  const opens =
    artifact.visibility !== "private" || canRead(artifact, caller) || linkAllows(caller, `artifact:${id}`);
  return opens ? artifact : undefined;
}

/** An alias can be guessed, so it opens a `link` artifact only to its owner's colleagues and its teams. */
export async function opensByAlias(artifact: Artifact, scope: Scope): Promise<boolean> {
  if (artifact.visibility === "public" || hasGrant(await withTeams(artifact, scope.world), scope.caller))
    return true;
  return artifact.visibility === "link" && isColleague(scope, artifact.ownerId);
}

async function openedByAlias(candidates: Artifact[], scope: Scope): Promise<SharedArtifact[]> {
  const opened = [];
  for (const artifact of candidates) {
    if (await opensByAlias(artifact, scope)) opened.push(await withTeams(artifact, scope.world));
  }
  return opened;
}

async function byOwnerAlias(owner: string, alias: string, scope: Scope) {
  const account = await findAccount(scope.world, owner);
  const artifact = account && (await scope.world.one(Artifact, { ownerId: account.id, alias }));
  if (!artifact) return undefined;
  // Anybody can add an account to a workspace, so its items answer to this form and never to a bare alias.
  const shared = await withTeams(artifact, scope.world);
  return canRead(shared, scope.caller) || (await opensByAlias(artifact, scope)) ? shared : undefined;
}

async function byTeamAlias(slug: string, alias: string, scope: Scope) {
  const team = await findTeam(scope.world, slug);
  if (!team) return undefined;
  const shared = (await scope.world.find(Artifact, { alias })).filter(({ teamIds }) =>
    teamIds.includes(team.id),
  );
  return only(await openedByAlias(shared, scope));
}

/** The caller's own, or else their teams', or else the only one that the alias opens to them. */
async function byBareAlias(alias: string, scope: Scope) {
  const { world, caller } = scope;
  const own = caller.accountId && (await world.one(Artifact, { ownerId: caller.accountId, alias }));
  if (own) return withTeams(own, world);
  const opened = await openedByAlias(await world.find(Artifact, { alias }), scope);
  return only(opened.filter((artifact) => hasGrant(artifact, caller))) ?? only(opened);
}

function only([first, second]: SharedArtifact[]): SharedArtifact | undefined {
  if (!second) return first;
  throw refuse("AMBIGUOUS_ALIAS", `More than one account has an artifact with the alias ${second.alias}.`);
}
