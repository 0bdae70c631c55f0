import { Membership, Team, TeamInvitation } from "../domain/team/state.ts";
import { teamInvitations, teamMembers, teams } from "../readmodels/team/tables.ts";
import { keep } from "./projection.ts";

export const teamProjections = [
  keep(Team, teams),
  keep(Membership, teamMembers, { cached: false }),
  keep(TeamInvitation, teamInvitations, { cached: false }),
];
