import { invalid, refuse } from "../errors.ts";
import type { NewEvent } from "../event.ts";
import type { Mint } from "../mint.ts";
import { isUuid, Matching } from "../schema.ts";
import { oneLine } from "../text.ts";
import {
  InvitationEnded,
  MemberJoined,
  MemberLeft,
  TeamCreated,
  TeamDeleted,
  TeamTransferred,
} from "./events.ts";
import type { Team, TeamInvitation } from "./state.ts";

export const TeamSlug = Matching(
  /^[a-z0-9][a-z0-9-]{1,49}$/,
  "2 to 50 lowercase letters, digits or hyphens, starting with a letter or digit",
);

interface Draft {
  ownerId: string;
  slug: string;
  name?: string;
  description?: string;
}

/** `holder` is the team that has the slug now, if any. */
export function createTeam(
  { ownerId, slug, name = slug, description }: Draft,
  holder: Team | undefined,
  mint: Mint,
) {
  // Both would share the slug's place in a URL.
  if (slug === "accept-invite") throw invalid("slug", "is reserved");
  if (isUuid(slug)) throw invalid("slug", "must not look like an id");
  if (holder) throw refuse("TEAM_SLUG_TAKEN", `Another team has the slug ${slug}.`);
  const teamId = mint.id();
  const created = TeamCreated.of({
    teamId,
    slug,
    ownerId,
    name: oneLine("name", name),
    description: description || null,
  });
  return { teamId, events: [created, MemberJoined.of({ teamId, memberId: ownerId })] };
}

const ended = ({ id }: TeamInvitation) => InvitationEnded.of({ tokenDigest: id });

/** Joining spends every invitation that the account held, so that a spare one cannot undo a removal. */
export const join = (team: Team, memberId: string, held: TeamInvitation[]): NewEvent[] => [
  ...held.map(ended),
  MemberJoined.of({ teamId: team.id, memberId }),
];

/**
 * `issued` are the member's invitations to others, which go with them. An owner's place passes to whoever has
 * been in the team longest, and the team ends with its last member.
 */
export function leave(team: Team, memberId: string, issued: TeamInvitation[]): NewEvent[] {
  assertMember(team, memberId);
  const heir = team.members.find((id) => id !== memberId);
  if (!heir) return disband(team, issued);
  const succession = team.ownerId === memberId ? transfer(team, heir) : [];
  return [...issued.map(ended), ...succession, MemberLeft.of({ teamId: team.id, memberId })];
}

export function transfer(team: Team, ownerId: string): NewEvent[] {
  assertMember(team, ownerId);
  return team.ownerId === ownerId ? [] : [TeamTransferred.of({ teamId: team.id, ownerId })];
}

export const disband = ({ id: teamId, members }: Team, open: TeamInvitation[]): NewEvent[] => [
  ...open.map(ended),
  ...members.map((memberId) => MemberLeft.of({ teamId, memberId })),
  TeamDeleted.of({ teamId }),
];

function assertMember(team: Team, accountId: string): void {
  if (!team.members.includes(accountId))
    throw refuse("NOT_A_MEMBER", `${accountId} is not in the team ${team.slug}.`);
}
