import { acceptInvite, add, inviteAnyone } from "./join.ts";
import { leaveTeam, remove } from "./leave.ts";
import { create, deleteTeam, handOver } from "./lifecycle.ts";
import { addTeams, removeTeam } from "./share.ts";

export const teamWrites = [
  create,
  add,
  inviteAnyone,
  acceptInvite,
  remove,
  leaveTeam,
  handOver,
  deleteTeam,
  addTeams,
  removeTeam,
];
