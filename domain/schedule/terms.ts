import Type, { type Static } from "typebox";
import type { Proposal } from "../approval/state.ts";
import { Count, Fields, Nullable, Time, Uuid } from "../schema.ts";
import { Pin } from "../task/kinds.ts";
import type { Timing } from "./calendar.ts";

export const PROPOSAL_KIND = "schedule";

export const Responsibility = Fields({
  ongoing: Type.Optional(Type.Boolean({ description: "If false, it fires only on its first date." })),
  ends_at: Type.Optional(Nullable(Type.String({ description: "No date after this time fires." }))),
  skip_if_busy: Type.Optional(
    Type.Boolean({ description: "Pass over a date while the task before it is unfinished." }),
  ),
});

/** All that an operator confirms. It is the request of a proposal, and is kept and erased only there. */
export const Terms = Type.Object({
  schedule: Type.String({ description: "The phrase, as it was given." }),
  cron: Type.String(),
  time_zone: Type.String(),
  responsibility: Type.Object({
    ongoing: Type.Boolean(),
    ends_at: Nullable(Time),
    skip_if_busy: Type.Boolean(),
  }),
  title: Type.String(),
  instructions: Type.String(),
  acceptance: Type.Array(Type.String()),
  inputs: Type.Array(Pin),
  max_attempts: Count,
});
export type Terms = Static<typeof Terms>;

const Request = Type.Object({
  schedule_id: Uuid,
  ...Terms.properties,
  next_dates: Type.Array(Type.String()),
});
export type Request = Static<typeof Request>;

export const requestOf = ({ request }: Proposal) => request as Request;

export function termsOf(proposal: Proposal): Terms {
  const { schedule_id, next_dates, ...terms } = requestOf(proposal);
  return terms;
}

export const timingOf = ({ cron, time_zone, responsibility }: Terms): Timing => ({
  cron,
  timeZone: time_zone,
  endsAt: responsibility.ends_at,
});

export const datesShown = ({ responsibility }: Terms) => (responsibility.ongoing ? 5 : 1);
