import type { Guard } from "../guard.ts";
import type { Team } from "../team/state.ts";
import { type Connection, callsIn } from "./state.ts";

export interface HeldConnection extends Connection {
  team: Team | null;
}

export const managesConnection: Guard<HeldConnection> = {
  code: "FORBIDDEN",
  holds: "The account owns the connection, or its team.",
  blocks: ({ team }, { caller }) =>
    team !== null && team.ownerId !== caller.accountId && "Only the team's owner may change its connections.",
};

export const isEnabled: Guard<Connection> = {
  code: "CONNECTION_DISABLED",
  holds: "The connection is not disabled.",
  blocks: ({ name, disabledAt }) =>
    disabledAt !== null && `The connection ${name} was disabled at ${disabledAt}.`,
};

export const isCallable: Guard<Connection>[] = [
  isEnabled,
  {
    code: "CONNECTION_QUOTA_EXCEEDED",
    holds: "The connection is within its daily quota.",
    blocks: ({ name, day, dailyQuota }, { now }) =>
      callsIn(day, now) >= dailyQuota &&
      `${name} has spent its daily quota of ${dailyQuota} until ${day.endsAt}.`,
  },
  {
    code: "CONNECTION_RATE_LIMITED",
    holds: "The connection is within its rate limit.",
    blocks: ({ name, minute, rateLimitPerMin }, { now }) =>
      callsIn(minute, now) >= rateLimitPerMin &&
      `${name} is at its limit of ${rateLimitPerMin} a minute until ${minute.endsAt}.`,
  },
];
