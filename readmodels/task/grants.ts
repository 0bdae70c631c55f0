import type { Sql } from "sql-template-tag";
import sql from "sql-template-tag";
import { Account } from "../../domain/account/state.ts";
import { referred, type Scope } from "../scope.ts";

/** The accounts whose tasks the caller sees: their own, or those that they supervise. */
export function accountsOf({ caller: { accountId, operatorId, admin } }: Scope): Sql {
  if (accountId) return sql`(select ${accountId}::text)`;
  if (!operatorId) return sql`(select id from accounts)`;
  return sql`(select id from accounts where operator_id = ${operatorId} or (${admin} and operator_id is null))`;
}

/** A condition on `mounts`: one of those accounts works it. */
export const workedBy = (accounts: Sql) => sql`(
  mounts.owner_id in ${accounts}
  or mounts.team_id in (select team_id from team_members where account_id in ${accounts}))`;

/** A condition on `mounts`: it is a colleague's. An operator's accounts have no colleagues but each other. */
export async function ofColleagues({ world, caller, settings }: Scope): Promise<Sql> {
  if (!caller.accountId) return sql`false`;
  const { operatorId } = await referred(world, Account, caller.accountId);
  if (operatorId) return sql`mounts.owner_id in (select id from accounts where operator_id = ${operatorId})`;
  return sql`${settings.loopbackOnly} and mounts.owner_id in (select id from accounts where operator_id is null)`;
}
