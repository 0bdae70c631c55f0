import Type from "typebox";
import type { AccountCaller } from "../../domain/caller.ts";
import { enforce } from "../../domain/guard.ts";
import { digest } from "../../domain/mint.ts";
import { Fields, Secret, Time, Uuid } from "../../domain/schema.ts";
import { hasRoom } from "../../domain/team/guards.ts";
import { assertAcceptable, INVITATION_DAYS, invite } from "../../domain/team/invitation.ts";
import { join } from "../../domain/team/membership.ts";
import { isMember, Team, TeamInvitation } from "../../domain/team/state.ts";
import { sendTo } from "../../domain/thread/send.ts";
import { AccountReference, accountSubject, isColleague } from "../../readmodels/account/subject.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { TeamReference, teamSubject } from "../../readmodels/team/subject.ts";
import { TeamView } from "../../readmodels/team/view.ts";
import { type Deciding, write } from "../operation.ts";
import { showing } from "./lifecycle.ts";

const addressedTo = (inviteeId: string, { id: teamId }: Team, world: World) =>
  world.find(TeamInvitation, { teamId, inviteeId });

async function issue({ id: teamId }: Team, inviteeId: string | null, scope: Deciding<AccountCaller>) {
  const earlier = await scope.world.find(TeamInvitation, { teamId });
  return invite({ teamId, inviterId: scope.caller.accountId, inviteeId }, earlier, scope);
}

/** The token rests in the message, which is safe because only its recipient can accept it. */
const invitingMessage = ({ slug }: Team, token: string) => ({
  body: `You are invited to the team ${slug}. To join within ${INVITATION_DAYS} days: rip team accept-invite ${token}`,
  intent: "request" as const,
  type: "notification" as const,
  data: { team: slug, token },
});

const Added = Type.Object({
  ok: Type.Literal(true),
  team: Type.String(),
  agent_id: Type.String(),
  status: Type.Enum(["added", "invited", "already_member"]),
  thread_id: Type.Optional(Uuid),
});

export const add = write({
  name: "team.add",
  summary: "Add a colleague to a team, or send any other account an invitation.",
  routes: ["POST /v0/teams/:team/members"],
  access: "account",
  input: Fields({ team: TeamReference, agentId: AccountReference }),
  output: Added,
  on: { team: teamSubject },
  guards: [hasRoom],
  explains: ["team"],
  async decide({ input, subject: team }, scope) {
    const { world, caller, mint } = scope;
    const { id } = await resolve(accountSubject, input.agentId, scope);
    const answer = (status: "added" | "invited" | "already_member", thread_id?: string) => () => ({
      ok: true as const,
      team: team.slug,
      agent_id: id,
      status,
      thread_id,
    });
    if (team.members.includes(id)) return { events: [], answer: answer("already_member") };
    if (await isColleague(scope, id))
      return { events: join(team, id, await addressedTo(id, team, world)), answer: answer("added") };

    const { token, events } = await issue(team, id, scope);
    const sent = sendTo(caller.accountId, [id], invitingMessage(team, token), mint);
    return { events: [...events, ...sent.events], answer: answer("invited", sent.receipt.thread_id) };
  },
});

export const inviteAnyone = write({
  name: "team.invite",
  summary: "Make a token that lets one account join a team.",
  routes: ["POST /v0/teams/:team/invite"],
  access: "account",
  input: Fields({ team: TeamReference }),
  output: Type.Object({ token: Type.String(), expires_in: Type.String(), expires_at: Time }),
  on: { team: teamSubject },
  guards: [hasRoom],
  secretAnswer: true,
  async decide({ subject: team }, scope) {
    const { token, expiresAt, events } = await issue(team, null, scope);
    return {
      events,
      answer: () => ({ token, expires_in: `${INVITATION_DAYS} days`, expires_at: expiresAt }),
    };
  },
});

export const acceptInvite = write({
  name: "team.accept-invite",
  summary: "Join the team that an invitation is to.",
  routes: ["POST /v0/teams/accept-invite"],
  access: "account",
  input: Fields({ token: Secret("From `team invite`, or from an inviting message.") }),
  output: TeamView,
  async decide({ input }, scope) {
    const { world, caller, now } = scope;
    const invitation = await world.get(TeamInvitation, digest(input.token));
    assertAcceptable(invitation, caller.accountId, now);
    const team = await referred(world, Team, invitation.teamId);
    const answer = showing(team.id, scope);
    if (isMember(team, caller)) return { events: [], answer };

    enforce([hasRoom], team, scope);
    const held = await addressedTo(caller.accountId, team, world);
    return {
      events: join(team, caller.accountId, invitation.inviteeId ? held : [invitation, ...held]),
      answer,
    };
  },
});
