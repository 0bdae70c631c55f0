import { refuse } from "../errors.ts";
import { digest, type Mint } from "../mint.ts";
import { DAY_MS, later } from "../time.ts";
import { InvitationEnded, InvitationIssued } from "./events.ts";
import { MAX_MEMBERS } from "./guards.ts";
import type { TeamInvitation } from "./state.ts";

export const INVITATION_DAYS = 7;

type Parties = Pick<TeamInvitation, "teamId" | "inviterId" | "inviteeId">;

/** `earlier` are the team's other invitations. Those that have run out are cleared away, which keeps them few. */
export function invite(
  parties: Parties,
  earlier: TeamInvitation[],
  { mint, now }: { mint: Mint; now: string },
) {
  const expired = earlier.filter(({ expiresAt }) => expiresAt <= now);
  if (earlier.length - expired.length >= MAX_MEMBERS)
    throw refuse("TEAM_FULL", `A team has at most ${MAX_MEMBERS} open invitations.`);
  const token = mint.token("tinv_");
  const expiresAt = later(now, INVITATION_DAYS * DAY_MS);
  const events = [
    ...expired.map(({ id }) => InvitationEnded.of({ tokenDigest: id })),
    InvitationIssued.of({ ...parties, tokenDigest: digest(token), expiresAt }),
  ];
  return { token, expiresAt, events };
}

/** An invitation that is unknown, spent, expired or another account's looks the same. */
export function assertAcceptable(
  invitation: TeamInvitation | undefined,
  accountId: string,
  now: string,
): asserts invitation {
  if (invitation && invitation.expiresAt > now && (invitation.inviteeId ?? accountId) === accountId) return;
  throw refuse("INVALID_INVITE", "That invitation is unknown, used, expired, or for another account.");
}
