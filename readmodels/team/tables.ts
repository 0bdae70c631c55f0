import type { Membership, Team, TeamInvitation } from "../../domain/team/state.ts";
import { table } from "../table.ts";

export const teams = table<Team>("teams", {
  columns: {
    id: "uuid",
    slug: "text",
    ownerId: "text",
    name: "text",
    description: "text",
    members: "json",
    createdAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(slug)"],
});

export const teamMembers = table<Membership>("team_members", {
  columns: { id: "text", teamId: "uuid", accountId: "text", joinedAt: "timestamptz", position: "bigint" },
  key: ["id"],
  indexes: ["(account_id, team_id)", "(team_id)"],
});

export const teamInvitations = table<TeamInvitation>("team_invitations", {
  columns: { id: "text", teamId: "uuid", inviterId: "text", inviteeId: "text", expiresAt: "timestamptz" },
  key: ["id"],
  indexes: ["(team_id)"],
});
