import type { ErrorCode } from "../errors.ts";
import type { NewEvent } from "../event.ts";
import { EffectFailed, EffectLost, EffectSucceeded } from "./events.ts";

export interface Unsuccessful {
  status: "failed" | "unknown";
  error: ErrorCode;
  /** It is stored and shown, so it must hold no secret. */
  message: string;
}

export type Outcome<Result = unknown> = { status: "succeeded"; result: Result; faulty?: true } | Unsuccessful;

export const succeeded = <Result>(result: Result): Outcome<Result> => ({ status: "succeeded", result });

/** The caller is given the answer, though it says that the other side is at fault. */
export const faulty = <Result>(result: Result): Outcome<Result> => ({
  status: "succeeded",
  result,
  faulty: true,
});

export const wentWell = (outcome: Outcome) => outcome.status === "succeeded" && !outcome.faulty;

/** Only for what is known not to have happened. */
export const failed = (error: ErrorCode, message: string): Unsuccessful => ({
  status: "failed",
  error,
  message,
});

export const unknown = (why: string): Unsuccessful => ({
  status: "unknown",
  error: "EFFECT_UNKNOWN",
  message: `${why} It may have arrived, and will not be sent again.`,
});

export function outcomeEvent(effect: { effectId: string; mountId: string }, outcome: Outcome): NewEvent {
  const data = { ...effect, outcome: JSON.stringify({ ...outcome, faulty: undefined }) };
  if (outcome.status === "succeeded") return EffectSucceeded.of({ ...data, faulty: outcome.faulty });
  return outcome.status === "failed"
    ? EffectFailed.of({ ...data, error: outcome.error })
    : EffectLost.of(data);
}
