import sql from "sql-template-tag";
import Type from "typebox";
import { isUnlocked } from "../../domain/folder/guards.ts";
import { Folder, type FolderOwner } from "../../domain/folder/state.ts";
import { enforce } from "../../domain/guard.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import type { Scope } from "../scope.ts";
import { missing, resolve, type Subject } from "../subject.ts";
import { TeamReference, teamIdsOf, teamSubject } from "../team/subject.ts";

export const FolderReference = Reference("A folder's slug or id.");

/** With a team, a slug names one of its folders, and without, one of the caller's. */
export const folderNameFields = { folder: FolderReference, team: Type.Optional(TeamReference) };

export interface FolderName {
  folder: string;
  team?: string;
}

export const folderSubject: Subject<Folder> = {
  kind: "folder",
  missing: "FOLDER_NOT_FOUND",
  async find(reference, scope) {
    const { accountId } = scope.caller;
    if (!accountId) return undefined;
    if (!isUuid(reference)) return scope.world.one(Folder, { accountId, slug: reference });
    const folder = await scope.world.get(Folder, reference);
    const seen = folder?.teamId
      ? await teamSubject.find(folder.teamId, scope)
      : folder?.accountId === accountId;
    return seen ? folder : undefined;
  },
  id: (folder) => folder.id,
};

/** A condition on `folders`: the account can see the row. */
export const seenBy = (accountId: string) =>
  sql`(folders.account_id = ${accountId} or folders.team_id in ${teamIdsOf(accountId)})`;

export async function folderOwner(team: string | undefined, scope: Scope): Promise<FolderOwner> {
  if (team === undefined) return { accountId: scope.caller.accountId, teamId: null };
  return { accountId: null, teamId: (await resolve(teamSubject, team, scope)).id };
}

export async function folderNamed({ folder, team }: FolderName, scope: Scope): Promise<Folder> {
  if (team === undefined) return resolve(folderSubject, folder, scope);
  const owner = await folderOwner(team, scope);
  const found = await scope.world.one(Folder, { ...owner, [isUuid(folder) ? "id" : "slug"]: folder });
  if (!found) throw missing(folderSubject, folder);
  return found;
}

/** A folder that the caller may change, or put things in. */
export async function unlockedFolder(name: FolderName, scope: Scope): Promise<Folder> {
  const folder = await folderNamed(name, scope);
  enforce([isUnlocked], folder, scope);
  return folder;
}
