import Type from "typebox";
import { hasItsAgent } from "../../domain/mount/rights.ts";
import { assertRevision, ExpectedRevision } from "../../domain/revision.ts";
import { ScheduleCreated, ScheduleRefined } from "../../domain/schedule/events.ts";
import { hasNotEnded } from "../../domain/schedule/guards.ts";
import { termsOf } from "../../domain/schedule/terms.ts";
import { Fields } from "../../domain/schema.ts";
import { assertText } from "../../domain/task/text.ts";
import { MountReference } from "../../readmodels/mount/subject.ts";
import { presentTerms, ScheduleReference, scheduleSubject } from "../../readmodels/schedule/subject.ts";
import { ScheduleStanding, showingSchedule } from "../../readmodels/schedule/view.ts";
import { askedMountSubject } from "../../readmodels/task/subject.ts";
import { write } from "../operation.ts";

import { amended, Changes, propose, USUAL, Wanted, withdrawal } from "./terms.ts";

export const create = write({
  name: "schedule.create",
  summary:
    "Propose that a mount be given a task on each of some dates. Nothing fires until an operator confirms it.",
  routes: ["POST /v0/schedules"],
  access: "account",
  input: Fields({ mount: MountReference, ...Wanted.properties }),
  output: ScheduleStanding,
  on: { mount: askedMountSubject },
  guards: [hasItsAgent],
  prepare: ({ instructions }, { settings }) => assertText("instructions", instructions, settings),
  async decide({ input, subject: { mount } }, scope) {
    const [scheduleId, requesterId] = [scope.mint.id(), scope.caller.accountId];
    const { proposalId, events } = await propose(
      scheduleId,
      mount,
      await amended(USUAL, input, scope),
      scope,
    );
    return {
      events: [ScheduleCreated.of({ scheduleId, mountId: mount.id, requesterId, proposalId }), ...events],
      answer: showingSchedule(scheduleId, scope),
    };
  },
});

export const refine = write({
  name: "schedule.refine",
  summary:
    "Propose other terms for a schedule. It keeps to the ones it has until an operator confirms these.",
  routes: ["POST /v0/schedules/:id/refine"],
  access: "account",
  input: Fields({
    id: ScheduleReference,
    ...Changes.properties,
    append: Type.Optional(Type.Boolean({ description: "Add to the instructions." })),
    expected_revision: ExpectedRevision,
  }),
  output: ScheduleStanding,
  on: { id: scheduleSubject },
  guards: [hasNotEnded, hasItsAgent],
  prepare: ({ instructions }, { settings }) =>
    instructions !== undefined && assertText("instructions", instructions, settings),
  async decide({ input, subject: { schedule, mount } }, scope) {
    assertRevision(schedule, input.expected_revision);
    const withdrawn = await withdrawal(schedule, "The schedule was refined.", scope);
    const base = withdrawn.pending ? termsOf(withdrawn.pending) : await presentTerms(schedule, scope.world);
    const added = input.append && input.instructions;
    const instructions = added ? `${base.instructions}\n\n${added}` : input.instructions;
    const terms = await amended(base, { ...input, instructions }, scope);
    const { proposalId, events } = await propose(schedule.id, mount, terms, scope);
    return {
      events: [...withdrawn.events, ScheduleRefined.of({ scheduleId: schedule.id, proposalId }), ...events],
      answer: showingSchedule(schedule.id, scope),
    };
  },
});
