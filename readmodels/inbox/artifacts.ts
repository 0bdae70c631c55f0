import sql, { type Sql } from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Count, Uuid } from "../../domain/schema.ts";
import { grantedTo, sharedWith } from "../artifact/grants.ts";
import { andIf, type Scope } from "../scope.ts";
import { entryFields, entryProperties, newestUnread, type Selection, unreadCount } from "./entries.ts";

export const ArtifactEntry = Type.Object({
  artifact_id: Uuid,
  title: Type.String(),
  owner_id: Type.String(),
  latest_version: Count,
  new_version_count: Count,
  ...entryProperties,
});

export function unreadArtifactsQuery(selection: Selection): Sql {
  const { account, since, teamId } = selection;
  const within = sql`least(${unreadCount}, greatest(1, (
    select count(*) from (
      select created_at, created_by from versions where artifact_id = subject_id
      order by version desc
      limit 200) as recent
    where created_at >= ${since} and created_by is distinct from ${account})))`;
  return sql`
    select subject_id as artifact_id, title, owner_id,
      coalesce((select version from versions where id = current_version_id), 0) as latest_version,
      ${since ? within : unreadCount} as new_version_count, ${entryFields}
    from inbox,
    lateral (
      select title, owner_id, current_version_id from artifacts
      where id = subject_id and archived_at is null and ${grantedTo(account)} is true
        ${andIf(teamId, sql`${sharedWith(teamId ?? "")} is true`)}
      limit 1) as artifact
    ${newestUnread("artifact", selection)}`;
}

export const unreadArtifacts = (selection: Selection, { world }: Scope) =>
  world.query<Static<typeof ArtifactEntry>>(unreadArtifactsQuery(selection));
