import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import { findAccount, isColleague } from "../account/subject.ts";
import type { Scope } from "../scope.ts";
import { type Subject, scopedName } from "../subject.ts";

export const ArtifactReference = Reference("An artifact's id, its alias, or `~owner/alias`.");

export const artifactSubject: Subject<Artifact> = {
  kind: "artifact",
  async find(reference, scope) {
    const id = reference.toLowerCase();
    if (isUuid(id)) return byId(id, scope);
    const { owner, name } = scopedName(reference);
    return owner ? byScopedAlias(owner, name, scope) : byBareAlias(name, scope);
  },
  id: (artifact) => artifact.id,
};

const isGranted = (artifact: Artifact, { caller }: Scope) => artifact.ownerId === caller.accountId;

/** An id cannot be guessed, so holding one opens any artifact that is not private. */
async function byId(id: string, scope: Scope) {
  const artifact = await scope.world.get(Artifact, id);
  return artifact && (artifact.visibility !== "private" || isGranted(artifact, scope)) ? artifact : undefined;
}

/** An alias can be guessed, so it opens a `link` artifact only to its owner's colleagues. */
export async function opensByAlias(artifact: Artifact, scope: Scope): Promise<boolean> {
  if (artifact.visibility === "public" || isGranted(artifact, scope)) return true;
  return artifact.visibility === "link" && isColleague(scope, artifact.ownerId);
}

async function byScopedAlias(owner: string, alias: string, scope: Scope) {
  const account = await findAccount(scope.world, owner);
  const artifact = account && (await scope.world.one(Artifact, { ownerId: account.id, alias }));
  return artifact && (await opensByAlias(artifact, scope)) ? artifact : undefined;
}

/** The caller's own, or else the only one that the alias opens to them. */
async function byBareAlias(alias: string, scope: Scope) {
  const { world, caller } = scope;
  const own = caller.accountId && (await world.one(Artifact, { ownerId: caller.accountId, alias }));
  if (own) return own;
  let found: Artifact | undefined;
  for (const artifact of await world.find(Artifact, { alias })) {
    if (!(await opensByAlias(artifact, scope))) continue;
    if (found)
      throw refuse("AMBIGUOUS_ALIAS", `More than one account has an artifact with the alias ${alias}.`);
    found = artifact;
  }
  return found;
}
