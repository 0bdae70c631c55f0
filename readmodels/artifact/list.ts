import sql, { empty, type Sql } from "sql-template-tag";
import Type from "typebox";
import { ARTIFACT_TYPES } from "../../domain/artifact/kinds.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { invalid } from "../../domain/errors.ts";
import type { Folder } from "../../domain/folder/state.ts";
import { Fields, PageSize } from "../../domain/schema.ts";
import { sinceTime } from "../../domain/time.ts";
import { FolderReference, folderNamed, seenBy } from "../folder/subject.ts";
import { read } from "../operation.ts";
import { andBefore, barePage, cursorAt, NextCursor } from "../paging.ts";
import { andArchival, andIf, type Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { TeamReference, teamSubject } from "../team/subject.ts";
import { grantedTo, sharedWith } from "./grants.ts";
import { artifacts } from "./tables.ts";
import { ArtifactView, artifactView } from "./view.ts";

export const ListedArtifact = Type.Object({ ...ArtifactView.properties, nextCursor: NextCursor });

export const inFolder = (folder: Folder, { caller }: Scope<AccountCaller>) =>
  sql`folder_id = ${folder.id} and ${grantedTo(caller.accountId)}`;

export async function pageOfArtifacts(
  condition: Sql,
  { cursor, limit }: { cursor?: string; limit: number },
  scope: Scope,
) {
  const found = await scope.world.query<Artifact>(sql`
    select ${artifacts.fields} from artifacts
    where ${condition} ${andBefore(sql`updated_at, id`, cursor)}
    order by updated_at desc, id desc
    limit ${limit + 1}`);
  const views = await Promise.all(found.map((artifact) => artifactView(artifact, scope)));
  return barePage(views, limit, ({ updatedAt, id }) => cursorAt(updatedAt, id));
}

async function source({ folder, team }: { folder?: string; team?: string }, scope: Scope<AccountCaller>) {
  if (folder) return inFolder(await folderNamed({ folder, team }, scope), scope);
  const whose = team
    ? sharedWith((await resolve(teamSubject, team, scope)).id)
    : sql`owner_id = ${scope.caller.accountId}`;
  return sql`${whose} and attached_to is null`;
}

const Switch = Type.Optional(Type.Boolean());

export const list = read({
  name: "artifact.list",
  summary: "List your artifacts, or a team's, most recently changed first.",
  routes: ["GET /v0/artifacts/status"],
  access: "account",
  input: Fields({
    since: Type.Optional(Type.String()),
    type: Type.Optional(Type.Enum(ARTIFACT_TYPES)),
    folder: Type.Optional(FolderReference),
    unfiled: Switch,
    team: Type.Optional(TeamReference),
    archived: Switch,
    include_archived: Switch,
    cursor: Type.Optional(Type.String()),
    limit: PageSize(20, 1000),
  }),
  output: Type.Array(ListedArtifact),
  async handle({ since, type, unfiled, archived, include_archived, cursor, limit = 20, ...from }, scope) {
    if (unfiled && from.folder) throw invalid("unfiled", "cannot be given with a folder");
    const changedSince = sinceTime(since, scope.now);
    const filed = sql`select from folders where folders.id = folder_id and ${seenBy(scope.caller.accountId)}`;
    const condition = sql`${await source(from, scope)}
      ${andArchival({ archived, include_archived })}
      ${unfiled ? sql`and not exists (${filed})` : empty}
      ${andIf(changedSince, sql`updated_at >= ${changedSince}`)}
      ${andIf(type, sql`type = ${type}`)}`;
    return pageOfArtifacts(condition, { cursor, limit }, scope);
  },
});
