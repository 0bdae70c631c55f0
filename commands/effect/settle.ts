import Type from "typebox";
import { type Outcome, outcomeEvent, wentWell } from "../../domain/effect/outcome.ts";
import { type Lease, Outbox } from "../../domain/effect/state.ts";
import { Refusal } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { Fields } from "../../domain/schema.ts";
import type { EffectName } from "../../readmodels/effect/progress.ts";
import type { Subject } from "../../readmodels/subject.ts";
import { afterFailedEffect } from "../breaker/trip.ts";
import { type Deciding, type Working, write } from "../operation.ts";
import { orRefusal } from "../or-refusal.ts";

type Landing = (scope: Deciding) => Promise<{ events: NewEvent[]; outcome?: Outcome }>;

/** Named as `<mount>/<effect>`. It asks for no rights: what has happened is recorded whoever has lost them since. */
const leaseSubject: Subject<Lease & EffectName> = {
  kind: "mount",
  async find(reference, { world }) {
    const [mountId = "", effectId] = reference.split("/");
    const lease = (await world.get(Outbox, mountId))?.leases.find((each) => each.effectId === effectId);
    return lease && { ...lease, mountId };
  },
  id: (lease) => lease.mountId,
};

const record = write({
  name: "effect.settle",
  summary: "Record how an effect went.",
  routes: [],
  access: "anyone",
  input: Fields({
    lease: Type.String(),
    outcome: Type.Unsafe<Outcome>({}),
    land: Type.Optional(Type.Unsafe<Landing>({})),
  }),
  output: Type.Unsafe<Outcome>({}),
  on: { lease: leaseSubject },
  runOf: (lease) => lease.runId,
  recordsFact: true,
  async decide({ input, subject: { effectId, mountId } }, scope) {
    const landed = await orRefusal(() => input.land?.(scope));
    const { events = [], outcome = input.outcome } = (landed instanceof Refusal ? undefined : landed) ?? {};
    const tripped = wentWell(outcome) ? [] : await afterFailedEffect(mountId, scope);
    return {
      events: [...events, outcomeEvent({ effectId, mountId }, outcome), ...tripped],
      answer: () => outcome,
    };
  },
});

/** Answers the outcome as it was recorded, or nothing when the effect is no longer in flight. */
export const settle = ({ mountId, effectId }: EffectName, outcome: Outcome, scope: Working, land?: Landing) =>
  scope
    .perform(
      record,
      { lease: `${mountId}/${effectId}`, outcome, land },
      { bytes: JSON.stringify(outcome).length },
    )
    .catch((error) => {
      if (error instanceof Refusal && error.code === "NOT_FOUND") return undefined;
      throw error;
    });
