import { invalid, refuse } from "../../domain/errors.ts";
import { FolderCreated, FolderRenamed } from "../../domain/folder/events.ts";
import { Folder, type FolderOwner } from "../../domain/folder/state.ts";
import { Fields, isUuid, Slug } from "../../domain/schema.ts";
import { folderNameFields, folderOwner, unlockedFolder } from "../../readmodels/folder/subject.ts";
import { FolderView, folderView } from "../../readmodels/folder/view.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

export async function assertSlugFree(slug: string, { accountId, teamId }: FolderOwner, world: World) {
  if (isUuid(slug)) throw invalid("slug", "must not look like an id");
  if (await world.one(Folder, { accountId, teamId, slug }))
    throw refuse("FOLDER_EXISTS", `There is already a folder ${slug}.`);
}

const viewOf = async (id: string, world: World) => folderView(await referred(world, Folder, id), world);

export const create = write({
  name: "folder.create",
  summary: "Make a folder of your own, or for a team.",
  routes: ["POST /v0/teams/:team/folders", "POST /v0/folders"],
  access: "account",
  input: Fields({ slug: Slug, team: folderNameFields.team }),
  output: FolderView,
  async decide({ input: { slug, team } }, scope) {
    const owner = await folderOwner(team, scope);
    await assertSlugFree(slug, owner, scope.world);
    const folderId = scope.mint.id();
    return {
      events: [FolderCreated.of({ folderId, ...owner, slug, kind: "regular" })],
      answer: () => viewOf(folderId, scope.world),
    };
  },
});

export const rename = write({
  name: "folder.rename",
  summary: "Give a folder another slug.",
  routes: ["PATCH /v0/teams/:team/folders/:folder", "PATCH /v0/folders/:folder"],
  access: "account",
  input: Fields({ ...folderNameFields, slug: Slug }),
  output: FolderView,
  async decide({ input }, scope) {
    const { slug } = input;
    const folder = await unlockedFolder(input, scope);
    const answer = () => viewOf(folder.id, scope.world);
    if (folder.slug === slug) return { events: [], answer };
    await assertSlugFree(slug, folder, scope.world);
    return { events: [FolderRenamed.of({ folderId: folder.id, slug })], answer };
  },
});
