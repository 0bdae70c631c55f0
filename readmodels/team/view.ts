import Type, { type Static } from "typebox";
import type { Caller } from "../../domain/caller.ts";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import type { Team } from "../../domain/team/state.ts";

export const Role = Type.Enum(["owner", "member"]);

export const roleIn = (team: Team, accountId: string | null): Static<typeof Role> =>
  team.ownerId === accountId ? "owner" : "member";

export const TeamView = Type.Object({
  id: Uuid,
  slug: Type.String(),
  name: Type.String(),
  description: Nullable(Type.String()),
  owner_id: Type.String(),
  role: Role,
  member_count: Count,
  created_at: Time,
});

export const teamView = (team: Team, caller: Caller): Static<typeof TeamView> => ({
  id: team.id,
  slug: team.slug,
  name: team.name,
  description: team.description,
  owner_id: team.ownerId,
  role: roleIn(team, caller.accountId),
  member_count: team.members.length,
  created_at: team.createdAt,
});
