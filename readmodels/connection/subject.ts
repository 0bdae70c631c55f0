import Type from "typebox";
import type { HeldConnection } from "../../domain/connection/guards.ts";
import { Connection } from "../../domain/connection/state.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import type { Scope, World } from "../scope.ts";
import { missing, resolve, type Subject } from "../subject.ts";
import { TeamReference, teamSubject } from "../team/subject.ts";

export const InTeam = { team: Type.Optional(TeamReference) };

export const OneConnection = {
  ...InTeam,
  connection: Reference("A connection's id, its name, or `team/name`."),
};

export type Holder = Pick<Connection, "ownerId" | "teamId">;

/** The team, if one is named and the caller is in it, and else the caller. */
export const holderNamed = async (team: string | undefined, scope: Scope): Promise<Holder> =>
  team === undefined
    ? { ownerId: scope.caller.accountId, teamId: null }
    : { ownerId: null, teamId: (await resolve(teamSubject, team, scope)).id };

export const activeNamed = (world: World, { ownerId, teamId }: Holder, name: string) =>
  world.one(Connection, { ownerId, teamId, name, disabledAt: null });

async function byName(reference: string, scope: Scope) {
  const [, slug, name = reference] = /^([^/]+)\/(.+)$/.exec(reference) ?? [];
  if (!slug) return activeNamed(scope.world, await holderNamed(undefined, scope), name);
  const team = await teamSubject.find(slug, scope);
  return team && activeNamed(scope.world, { ownerId: null, teamId: team.id }, name);
}

/** Hidden from all but its owner, or whoever is in its team now. */
export const connectionSubject: Subject<HeldConnection> = {
  kind: "connection",
  async find(reference, scope) {
    const found = await (isUuid(reference)
      ? scope.world.get(Connection, reference)
      : byName(reference, scope));
    if (!found?.teamId)
      return found?.ownerId === scope.caller.accountId ? { ...found, team: null } : undefined;
    const team = await teamSubject.find(found.teamId, scope);
    return team && { ...found, team };
  },
  id: (connection) => connection.id,
};

/** A team's route reaches only that team's connections. */
export async function assertInTeam({ id, teamId }: Connection, team: string | undefined, scope: Scope) {
  if (team !== undefined && (await holderNamed(team, scope)).teamId !== teamId)
    throw missing(connectionSubject, id);
}
