import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { archiveArtifact, deleteArtifact, isUnused, moveArtifact } from "../../domain/artifact/lifecycle.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { Refusal, refuse } from "../../domain/errors.ts";
import { FolderDeleted } from "../../domain/folder/events.ts";
import type { Folder } from "../../domain/folder/state.ts";
import { enforce } from "../../domain/guard.ts";
import { Fields } from "../../domain/schema.ts";
import { Team } from "../../domain/team/state.ts";
import { artifacts } from "../../readmodels/artifact/tables.ts";
import { PINS, withUsage } from "../../readmodels/artifact/usage.ts";
import { folderNameFields, unlockedFolder } from "../../readmodels/folder/subject.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

const ARTIFACTS_PER_COMMIT = 100;

const DeletionInput = Fields({ ...folderNameFields, mode: Type.Optional(Type.Enum(["archive", "delete"])) });
type Deletion = Static<typeof DeletionInput>;

/** Everything that could stop the deletion is checked before any of it is done. */
async function deletable(input: Deletion, scope: Scope<AccountCaller>): Promise<Folder> {
  const { world, caller } = scope;
  const folder = await unlockedFolder(input, scope);
  const team = folder.teamId && (await referred(world, Team, folder.teamId));
  if (team && ![team.ownerId, folder.createdBy].includes(caller.accountId))
    throw refuse("FORBIDDEN", "Only the team's owner, or whoever made the folder, may delete it.");
  if (input.mode !== "delete") return folder;
  const [part] = await world.query<Artifact>(sql`
    select ${artifacts.fields} from artifacts join agents on ${PINS}
    where artifacts.folder_id = ${folder.id} and artifacts.owner_id = ${caller.accountId}
    limit 1`);
  if (part) enforce([isUnused], await withUsage(part, world), scope);
  return folder;
}

/** What a teammate has filed is theirs, and is only taken out of the folder. */
function clearOut(contents: Artifact[], { mode }: Deletion, { caller }: Scope) {
  return contents.flatMap((artifact) => {
    if (artifact.ownerId !== caller.accountId) return moveArtifact(artifact, null);
    if (mode === "delete") return deleteArtifact(artifact);
    return [...moveArtifact(artifact, null), ...archiveArtifact(artifact)];
  });
}

const someOf = ({ id }: Folder, { world }: Scope) =>
  world.query<Artifact>(
    sql`select ${artifacts.fields} from artifacts where folder_id = ${id} limit ${ARTIFACTS_PER_COMMIT}`,
  );

const empty = write({
  name: "folder.empty",
  summary: "Clear some of its artifacts out of a folder that is being deleted.",
  routes: [],
  access: "account",
  input: DeletionInput,
  output: Type.Null(),
  async decide({ input }, scope) {
    const contents = await someOf(await deletable(input, scope), scope);
    return { events: clearOut(contents, input, scope), answer: () => null };
  },
});

export const remove = write({
  name: "folder.delete",
  summary: "Delete a folder, and archive your artifacts in it, or erase them with `mode=delete`.",
  routes: ["DELETE /v0/teams/:team/folders/:folder", "DELETE /v0/folders/:folder"],
  access: "account",
  input: DeletionInput,
  output: Type.Object({
    deleted: Type.Boolean(),
    slug: Type.String(),
    contents: Type.Enum(["archived", "deleted"]),
  }),
  async prepare(input, scope) {
    // A refusal is left for the decision to make, which also knows whether this is only a retry.
    const folder = await deletable(input, scope).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    while (folder && (await someOf(folder, scope)).length === ARTIFACTS_PER_COMMIT)
      await scope.perform(empty, { folder: folder.id, mode: input.mode });
  },
  async decide({ input }, scope) {
    const { id, slug } = await deletable(input, scope);
    const rest = await scope.world.find(Artifact, { folderId: id });
    const contents = input.mode === "delete" ? ("deleted" as const) : ("archived" as const);
    return {
      events: [...clearOut(rest, input, scope), FolderDeleted.of({ folderId: id })],
      answer: () => ({ deleted: true, slug, contents }),
    };
  },
});
