import { setTimeout as sleep } from "node:timers/promises";
import Type from "typebox";
import { isPending } from "../../domain/approval/state.ts";
import { failed, type Outcome, unknown } from "../../domain/effect/outcome.ts";
import { Refusal, refuse } from "../../domain/errors.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { proposalSubject } from "../../readmodels/approval/subject.ts";
import { type EffectName, effectProgress } from "../../readmodels/effect/progress.ts";
import type { Db } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import type { Deciding, Working } from "../operation.ts";
import { type Effect, type EffectKind, SEND_MS } from "./kind.ts";
import { settle } from "./settle.ts";

const LONGEST_PAUSE_MS = 250;

/**
 * The `present` of an operation that `admit` decides. Only the call that made the commit sends: a retry is given
 * that call's outcome. The output is the result, and any other outcome is a refusal.
 */
export function carryOut<Request extends JsonObject, Result>(kind: EffectKind<Request, Result>) {
  return {
    from: Type.Unsafe<Effect<Request>>({}),
    async make(effect: Effect<Request>, scope: Working, { repeated }: { repeated: boolean }) {
      if (effect.proposed) await assertApproved(effect, scope);
      const own = repeated || effect.proposed ? undefined : await send(kind, effect, scope);
      const outcome = own ?? (await outcomeOf(effect, scope.world));
      if (outcome.status === "succeeded") return outcome.result as Result;
      throw refuse(outcome.error, outcome.message, { effect_id: effect.effectId, outcome: outcome.status });
    },
  };
}

async function assertApproved({ effectId: id }: EffectName, scope: Working): Promise<void> {
  const proposal = await resolve(proposalSubject, id, scope);
  if (proposal.status === "approved") return;
  const fields = { proposal_id: id, revision: proposal.revision };
  const closed = isPending.blocks(proposal, scope);
  if (closed) throw refuse(isPending.code, closed, fields);
  throw refuse("APPROVAL_REQUIRED", `The mount's mode is monitor, so this is now proposal ${id}.`, fields);
}

/** Sends an effect that has just started, and records its outcome. */
export async function send<Request extends JsonObject, Result>(
  { send, land }: EffectKind<Request, Result>,
  effect: Effect<Request>,
  scope: Working,
) {
  const outcome = await send(effect, scope).catch(async (error) => {
    if (error instanceof Refusal) return failed(error.code, error.message);
    await settle(effect, unknown("The server met a fault while sending it."), scope);
    throw error;
  });
  return settle(effect, outcome, scope, land && ((deciding: Deciding) => land(outcome, effect, deciding)));
}

async function outcomeOf(effect: EffectName, db: Db): Promise<Outcome> {
  const deadline = performance.now() + SEND_MS;
  for (let pause = 10; performance.now() < deadline; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const progress = await effectProgress(db, effect);
    if (progress !== "in flight") return progress ?? unknown("Its mount was removed while it was under way.");
    await sleep(pause);
  }
  throw refuse("EFFECT_IN_FLIGHT", "The first request under that key has no outcome yet.", {
    effect_id: effect.effectId,
  });
}
