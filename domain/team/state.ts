import type { Caller } from "../caller.ts";
import { entity } from "../entity.ts";
import {
  InvitationEnded,
  InvitationIssued,
  MemberJoined,
  MemberLeft,
  TeamCreated,
  TeamDeleted,
  TeamTransferred,
} from "./events.ts";

export interface Team {
  id: string;
  slug: string;
  ownerId: string;
  name: string;
  description: string | null;
  /** Account ids, in the order in which they joined. The owner is among them. */
  members: string[];
  createdAt: string;
}

export const Team = entity<Team>("team", {
  owner: (team) => team.ownerId,
  evolve: (on) => [
    on.create(TeamCreated, "teamId", ({ slug, ownerId, name = "", description = null }, { occurredAt }) => ({
      slug,
      ownerId,
      name,
      description,
      members: [],
      createdAt: occurredAt,
    })),
    on.change(MemberJoined, "teamId", ({ members }, { memberId }) => ({ members: [...members, memberId] })),
    on.change(MemberLeft, "teamId", ({ members }, { memberId }) => ({
      members: members.filter((id) => id !== memberId),
    })),
    on.change(TeamTransferred, "teamId", (_team, { ownerId }) => ({ ownerId })),
    on.change(TeamDeleted, "teamId", () => null),
  ],
});

export const isMember = (team: Team, { accountId }: Pick<Caller, "accountId">) =>
  accountId !== null && team.members.includes(accountId);

/** One account's place in one team, which is how an account's teams are found. */
export interface Membership {
  id: string;
  teamId: string;
  accountId: string;
  joinedAt: string;
  /** The log position of the joining. */
  position: number;
}

const membershipId = ({ teamId, memberId }: { teamId: string; memberId: string }) => `${teamId}:${memberId}`;

export const Membership = entity<Membership>("membership", {
  evolve: (on) => [
    on.create(MemberJoined, membershipId, ({ teamId, memberId }, { occurredAt, position }) => ({
      teamId,
      accountId: memberId,
      joinedAt: occurredAt,
      position,
    })),
    on.change(MemberLeft, membershipId, () => null),
  ],
});

/** Its id is the token's digest. */
export interface TeamInvitation {
  id: string;
  teamId: string;
  inviterId: string;
  inviteeId: string | null;
  expiresAt: string;
}

export const TeamInvitation = entity<TeamInvitation>("team_invitation", {
  evolve: (on) => [
    on.create(InvitationIssued, "tokenDigest", ({ teamId, inviterId, inviteeId, expiresAt }) => ({
      teamId,
      inviterId,
      inviteeId,
      expiresAt,
    })),
    on.change(InvitationEnded, "tokenDigest", () => null),
  ],
});
