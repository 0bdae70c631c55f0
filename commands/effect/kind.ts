import type { AccountCaller } from "../../domain/caller.ts";
import { failed, type Outcome, type Unsuccessful, unknown } from "../../domain/effect/outcome.ts";
import type { NewEvent } from "../../domain/event.ts";
import type { Mount } from "../../domain/mount/state.ts";
import type { JsonObject } from "../../domain/schema.ts";
import type { MaybeSent, NotSent } from "../egress.ts";
import type { Deciding, Working } from "../operation.ts";

/** An effect that has been admitted. All of it is stored, so it could as well be sent later. */
export interface Effect<Request> {
  effectId: string;
  mountId: string;
  /** Whose rights, and whose credentials, it is sent with. */
  accountId: string;
  request: Request;
  /** It has not started, but is the proposal of the same id. */
  proposed?: true;
}

/** One way of acting on the outside. An operation has one by `decide: admit(kind, …)` and `present: carryOut(kind)`. */
export interface EffectKind<Request extends JsonObject, Result> {
  /** Stored with each effect, and so never renamed. */
  name: string;
  /** One line that tells an operator what it would do. */
  summary(request: Request): string;
  /**
   * Runs in the writer as the effect starts, which for a proposal is long after it was asked for. It refuses what
   * can no longer be sent as it was asked. It answers what commits with the start, such as the use of a quota, and
   * the request with whatever `land` needs to know of that.
   */
  begin(
    request: Request,
    mount: Mount,
    scope: Deciding<AccountCaller>,
  ): Promise<{ events: NewEvent[]; request: Request }>;
  /**
   * Runs outside the writer, at most once, and must end within `SEND_MS`. A refusal that it throws says that
   * nothing has left, and fails the effect. After any other error the outcome is unknown.
   */
  send(effect: Effect<Request>, scope: Working): Promise<Outcome<Result>>;
  /**
   * Runs in the writer: the events that commit with the outcome, and the outcome as they leave it. Should it
   * refuse, the outcome is recorded without them. It does not run for a lease that ran out.
   */
  land?(
    outcome: Outcome<Result>,
    effect: Effect<Request>,
    scope: Deciding,
  ): Promise<{ events: NewEvent[]; outcome?: Outcome<Result> }>;
}

/** Clients give up after 30 seconds, and must hear of a time-out before that. */
export const SEND_MS = 25_000;

/** The outcome of a request that got no answer. */
export function unanswered({ outcome, reason, message }: NotSent | MaybeSent): Unsuccessful {
  if (outcome === "maybe_sent") return unknown(message);
  if (reason === "invalid") return failed("INVALID_REQUEST", message);
  return failed(reason === "blocked" ? "EGRESS_BLOCKED" : "UPSTREAM_UNREACHABLE", message);
}
