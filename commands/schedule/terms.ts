import Type, { type Static } from "typebox";
import { close, Proposal, statusOf } from "../../domain/approval/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { invalid } from "../../domain/errors.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { assertCalendar, datesFrom, localTime, nextAfter } from "../../domain/schedule/calendar.ts";
import { cronOf } from "../../domain/schedule/phrase.ts";
import type { Schedule } from "../../domain/schedule/state.ts";
import {
  datesShown,
  PROPOSAL_KIND,
  type Request,
  Responsibility,
  type Terms,
  timingOf,
} from "../../domain/schedule/terms.ts";
import { Line } from "../../domain/schema.ts";
import { USUAL_ATTEMPTS } from "../../domain/task/kinds.ts";
import { assertSize, titleOf } from "../../domain/task/text.ts";
import { oneLine } from "../../domain/text.ts";
import { isoMs } from "../../domain/time.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { pin } from "../../readmodels/task/pins.ts";
import { hold } from "../approval/hold.ts";
import type { Deciding } from "../operation.ts";
import { BriefFields } from "../task/create.ts";

export const Wanted = Type.Object({
  schedule: Type.With(Line(200), {
    description:
      'Such as "daily at 07:30", "every Monday", "on the 1st of every month", "last day", or cron.',
  }),
  time_zone: Type.Optional(Type.With(Line(100), { description: "Such as Europe/Berlin. UTC at first." })),
  responsibility: Type.Optional(Responsibility),
  ...BriefFields,
});

export const Changes = Type.Partial(Wanted);

export const USUAL: Terms = {
  schedule: "",
  cron: "",
  time_zone: "UTC",
  responsibility: { ongoing: true, ends_at: null, skip_if_busy: false },
  title: "",
  instructions: "",
  acceptance: [],
  inputs: [],
  max_attempts: USUAL_ATTEMPTS,
};

function endOf(text: string): string {
  const ms = isoMs(text);
  if (text.includes("T") && ms < Date.UTC(9999, 0)) return new Date(ms).toISOString();
  throw invalid(["responsibility", "ends_at"], "must be an ISO 8601 time with its zone");
}

/** What is not given stays, and a title that was drawn from the instructions follows them. */
export async function amended(terms: Terms, changes: Static<typeof Changes>, scope: Scope): Promise<Terms> {
  const { schedule = terms.schedule, instructions = terms.instructions, title, inputs } = changes;
  const { ends_at, ...responsibility } = { ...terms.responsibility, ...changes.responsibility };
  const keptTitle = terms.title === titleOf(terms.instructions) ? titleOf(instructions) : terms.title;
  assertSize("instructions", instructions, scope.settings);
  return {
    schedule: oneLine("schedule", schedule),
    cron: cronOf(schedule),
    time_zone: changes.time_zone ?? terms.time_zone,
    responsibility: { ...responsibility, ends_at: ends_at === null ? null : endOf(ends_at) },
    title: title === undefined ? keptTitle : oneLine("title", title),
    instructions,
    acceptance: changes.acceptance ?? terms.acceptance,
    inputs: inputs ? await pin(inputs, scope) : terms.inputs,
    max_attempts: changes.max_attempts ?? terms.max_attempts,
  };
}

export function propose(scheduleId: string, mount: Mount, terms: Terms, scope: Deciding<AccountCaller>) {
  const timing = timingOf(terms);
  assertCalendar(timing, scope.now);
  const dates = datesFrom(timing, nextAfter(timing, scope.now), datesShown(terms));
  if (dates.length === 0) throw invalid(["responsibility", "ends_at"], "is before the schedule's next date");
  const next_dates = dates.map((date) => localTime(date, terms.time_zone));
  const request: Request = { schedule_id: scheduleId, ...terms, next_dates };
  const summary = `Schedule, ${terms.schedule} (${terms.time_zone}): ${terms.title}`;
  return hold({ kind: PROPOSAL_KIND, mount, summary, request }, scope);
}

/** The schedule's proposal, if it still waits, and the event that withdraws it. */
export async function withdrawal({ proposalId }: Schedule, why: string, { world, now }: Scope) {
  const proposal = await referred(world, Proposal, proposalId);
  return statusOf(proposal, now) === "pending"
    ? { pending: proposal, events: [close(proposal, "withdrawn", why)] }
    : { events: [] };
}
