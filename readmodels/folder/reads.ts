import sql from "sql-template-tag";
import Type from "typebox";
import type { Folder } from "../../domain/folder/state.ts";
import { Count, Fields, PageSize, Reference } from "../../domain/schema.ts";
import { grantedTo } from "../artifact/grants.ts";
import { inFolder, ListedArtifact, pageOfArtifacts } from "../artifact/list.ts";
import { read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { folderNamed, folderNameFields, folderOwner } from "./subject.ts";
import { folders } from "./tables.ts";
import { FolderView, folderView } from "./view.ts";

const list = read({
  name: "folder.list",
  summary: "List your folders, or a team's, by slug.",
  routes: ["GET /v0/teams/:team/folders", "GET /v0/folders"],
  access: "account",
  input: Fields({
    team: folderNameFields.team,
    after: Type.Optional(Reference("The last slug of the page before.")),
    limit: PageSize(1000, 1000),
  }),
  output: Type.Array(Type.Object({ ...FolderView.properties, artifactCount: Count })),
  async handle({ team, after, limit = 1000 }, scope) {
    const { accountId, teamId } = await folderOwner(team, scope);
    const found = await scope.world.query<Folder & { artifactCount: number }>(sql`
      select ${folders.fields}, (
        select count(*) from artifacts
        where folder_id = folders.id and archived_at is null and ${grantedTo(scope.caller.accountId)}
      ) as "artifactCount"
      from folders
      where ${teamId ? sql`team_id = ${teamId}` : sql`account_id = ${accountId}`}
        ${andIf(after, sql`slug > ${after}`)}
      order by slug
      limit ${limit}`);
    return Promise.all(
      found.map(async (folder) => ({
        ...(await folderView(folder, scope.world)),
        artifactCount: folder.artifactCount,
      })),
    );
  },
});

const show = read({
  name: "folder.show",
  summary: "Show a folder with its artifacts, most recently changed first.",
  routes: ["GET /v0/teams/:team/folders/:folder", "GET /v0/folders/:folder"],
  access: "account",
  input: Fields({ ...folderNameFields, cursor: Type.Optional(Type.String()), limit: PageSize(100, 1000) }),
  output: Type.Object({ ...FolderView.properties, artifacts: Type.Array(ListedArtifact) }),
  async handle({ cursor, limit = 100, ...name }, scope) {
    const folder = await folderNamed(name, scope);
    const contents = sql`${inFolder(folder, scope)} and archived_at is null`;
    const artifacts = await pageOfArtifacts(contents, { cursor, limit }, scope);
    return { ...(await folderView(folder, scope.world)), artifacts };
  },
});

export const folderReads = [list, show];
