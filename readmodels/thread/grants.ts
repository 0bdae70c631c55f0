import sql, { type Sql } from "sql-template-tag";
import { grantedTo } from "../artifact/grants.ts";
import { teamIdsOf } from "../team/subject.ts";

/**
 * A condition on `threads`: the account takes part in the row, and, where it holds an artifact's comments, can
 * still see the artifact. Lists, the inbox and search show no thread that fails it.
 */
export const takesPart = (accountId: string | Sql) => sql`(
  (threads.members ? ${accountId}
    or threads.team_id = any(array${teamIdsOf(accountId)}) and not threads.departed ? ${accountId})
  and (threads.artifact_id is null or (
    select artifacts.visibility <> 'private' or ${grantedTo(accountId)}
    from artifacts where artifacts.id = threads.artifact_id)))`;
