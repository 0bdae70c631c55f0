import sql, { type Sql } from "sql-template-tag";
import { Account } from "../../domain/account/state.ts";
import type { Caller } from "../../domain/caller.ts";
import { ambiguousMount, parseLabel } from "../../domain/mount/name.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import { supervises } from "../../domain/operator/supervision.ts";
import { isUuid } from "../../domain/schema.ts";
import { referred, type Scope, type World } from "../scope.ts";
import type { Subject } from "../subject.ts";
import { teamIdsOf } from "../team/subject.ts";
import { held, mountSubject } from "./subject.ts";
import { mounts } from "./tables.ts";

/** The account whose operator answers for a mount: its owner, or the owner of its team. */
export const stewardOf = ({ ownerId, team, createdBy }: HeldMount, world: World) =>
  referred(world, Account, ownerId ?? team?.ownerId ?? createdBy);

export const supervisesMount = async (mount: HeldMount, { world, caller }: Scope) =>
  supervises(caller, await stewardOf(mount, world));

/** A subquery: the caller's own account, or else those that they supervise. */
export const overseenAccounts = ({ accountId, operatorId, admin }: Caller): Sql =>
  accountId
    ? sql`(select ${accountId}::text)`
    : sql`(select id from accounts where operator_id = ${operatorId ?? null} or (${admin} and operator_id is null))`;

/** A condition on `mounts`: those that `overseenMountSubject` finds. */
export function isOverseen(caller: Caller): Sql {
  const accounts = overseenAccounts(caller);
  const teams = caller.accountId
    ? teamIdsOf(caller.accountId)
    : sql`(select id from teams where owner_id in ${accounts})`;
  return sql`(mounts.owner_id = any(array${accounts}) or mounts.team_id = any(array${teams}))`;
}

/** An account's own mounts and its teams', and to an operator those that they answer for. */
export const overseenMountSubject: Subject<HeldMount> = {
  ...mountSubject,
  async find(reference, scope) {
    if (scope.caller.accountId) return mountSubject.find(reference, scope);
    const found = await (isUuid(reference) ? scope.world.get(Mount, reference) : byName(reference, scope));
    const mount = found && (await held(found, scope.world));
    return mount && (await supervisesMount(mount, scope)) ? mount : undefined;
  },
};

async function byName(reference: string, { world, caller }: Scope): Promise<Mount | undefined> {
  const { agentSlug, name } = parseLabel(reference);
  const [first, second] = await world.query<Mount>(sql`
    select ${mounts.fields} from mounts
    where ${isOverseen(caller)} and agent_slug = ${agentSlug} and name is not distinct from ${name}
    order by id
    limit 2`);
  if (first && second) throw ambiguousMount(reference, first, second);
  return first;
}
