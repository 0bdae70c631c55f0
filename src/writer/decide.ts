import { gatedAccount, meter } from "../../commands/breaker/gate.ts";
import { withCascades } from "../../commands/cascade.ts";
import type { Deciding, Decision, Write } from "../../commands/operation.ts";
import { accountBreakerIsClosed } from "../../domain/breaker/guards.ts";
import { Tripped } from "../../domain/breaker/trip.ts";
import { principalOf } from "../../domain/caller.ts";
import type { Commit } from "../../domain/commit.ts";
import type { Stamp } from "../../domain/envelope.ts";
import { Refusal } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import { enforce } from "../../domain/guard.ts";
import { runIsOpen } from "../../domain/run/guards.ts";
import { hostSubject } from "../../domain/share/link.ts";
import { runSubject } from "../../readmodels/run/subject.ts";
import type { Scope, World } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { cascades } from "../model.ts";
import { erasuresIn } from "../vault/erasure.ts";
import type { Batch, Heading } from "./batch.ts";
import { principalIn } from "./flood.ts";
import { mint } from "./mint.ts";
import { type Claim, firstAnswer, receiptOf } from "./receipt.ts";

/** A write that has passed the door. */
export interface Command {
  operation: Write;
  input: Record<string, unknown>;
  prepared: unknown;
  /** The scope that it had at the door. */
  scope: Scope;
  /** Checks the caller's credentials again, since a command before this one may have revoked them. */
  reauthenticate(world: World): Promise<unknown>;
  /** The run that the caller named. */
  run?: string;
  /** Its run, should it join none. */
  ownRun: string;
  claim?: Claim;
  /** May refuse the events that were decided on. */
  veto?(events: NewEvent[]): void;
}

export interface Surroundings {
  clock(): string;
  /** Whether a refusal of this account or operator would be stored, and not only counted. */
  admitsRefusal(principal: string): boolean;
}

export type Outcome =
  | { result: "applied" | "repeated"; stamp: Stamp; answer: unknown; erases: boolean }
  | { result: "idle"; stamp: Stamp; answer: unknown; until: NonNullable<Decision<unknown>["idle"]> }
  | { result: "refused"; stamp: Stamp; refusal: Refusal; attempt?: { heading: Heading; stored: boolean } };

/** A command's scope in the writer. Its run and its subjects are filled in as they become known. */
interface Attempt extends Deciding {
  subjects: Commit["subjects"];
}

const stampOf = ({ occurred_at, run_id, position }: Commit): Stamp => ({ occurred_at, run_id, position });

const committed = (commit: Commit) => ({ stamp: stampOf(commit), erases: erasuresIn(commit).length > 0 });

/** Decides one command on top of a batch, and adds its commit if it makes one. */
export async function decide(command: Command, batch: Batch, around: Surroundings): Promise<Outcome> {
  const { operation, input, claim } = command;
  const { caller, secrets } = command.scope;
  const now = around.clock();
  const attempt: Attempt = { ...command.scope, world: batch.world, now, mint, runId: null, subjects: {} };
  const headingIn = (runId: string | null, by: NonNullable<Decision<unknown>["by"]>): Heading => ({
    occurred_at: now,
    run_id: runId ?? command.ownRun,
    actor: by.actor,
    account_id: by.accountId,
    operator_id: by.operatorId,
    command: operation.name,
  });

  let decision: Decision<unknown>;
  try {
    if (!operation.recordsFact) await command.reauthenticate(batch.world);
    const first = claim && batch.spent.get(claim.key);
    if (first) {
      return {
        result: "repeated",
        ...committed(first.commit),
        answer: firstAnswer(first, claim, secrets),
      };
    }
    decision = await checkAndDecide(command, attempt);
    command.veto?.(decision.events);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "UNAVAILABLE") throw error;
    if (error instanceof Tripped) {
      const byServer = headingIn(attempt.runId, { actor: "daemon", accountId: null });
      const receipt = async () => undefined;
      await batch.apply({ ...byServer, command: "breaker.trip" }, error.events, { subjects: {}, receipt });
    }
    return refuse(error, headingIn(attempt.runId, caller), attempt.subjects, batch, around);
  }

  if (decision.idle) {
    const stamp = { occurred_at: now, run_id: attempt.runId ?? command.ownRun, position: batch.to.position };
    return { result: "idle", stamp, answer: await decision.answer(), until: decision.idle };
  }

  let answer: unknown;
  const receipt = async () => {
    answer = await decision.answer();
    return claim && receiptOf(claim, answer, operation.secretAnswer && secrets);
  };
  const heading = headingIn(
    decision.opens ?? attempt.runId,
    decision.by ?? { ...caller, accountId: operation.registers?.(input) ?? caller.accountId },
  );
  const host = !caller.accountId && caller.link?.issuerId;
  if (host) attempt.subjects[hostSubject(host)] = host;
  const commit = await batch
    .apply(heading, decision.events, { subjects: attempt.subjects, key: claim?.key, receipt })
    .catch((cause) => {
      throw new Error(`${operation.name} failed after it was decided`, { cause });
    });
  return { result: "applied", ...committed(commit), answer };
}

async function checkAndDecide({ operation, input, prepared, run }: Command, attempt: Attempt) {
  if (run && principalOf(attempt.caller) && !operation.runOf)
    attempt.runId = await joinRun(run, operation, attempt);

  const account = await gatedAccount(operation, attempt);
  if (account) enforce([accountBreakerIsClosed], account, attempt);

  let subject: unknown;
  const [field, kind] = Object.entries(operation.on ?? {}).find(([name]) => input[name] !== undefined) ?? [];
  if (field && kind) {
    subject = await resolve(kind, `${input[field]}`, attempt);
    if (!kind.secret) attempt.subjects = { [`${kind.kind}:${kind.id(subject)}`]: null };
    attempt.runId = operation.runOf?.(subject, attempt) ?? attempt.runId;
    enforce(operation.guards ?? [], subject, attempt);
  }
  const decision = await operation.decide({ input, subject, prepared }, attempt);
  const events = await withCascades(decision.events, cascades, attempt.world, mint);
  return { ...decision, events: events.concat(await meter(operation, events, attempt)) };
}

async function joinRun(id: string, { opensRun }: Write, scope: Scope): Promise<string | null> {
  if (opensRun) return (await runSubject.find(id, scope))?.endedAt === null ? id : null;
  enforce([runIsOpen], await resolve(runSubject, id, scope), scope);
  return id;
}

/** Malformed input and bad credentials leave no trace. Any other refusal of an account or an operator is an attempt. */
const LEAVES_NO_TRACE = [400, 401, 413];

function refuse(
  refusal: Refusal,
  heading: Heading,
  subjects: Commit["subjects"],
  batch: Batch,
  around: Surroundings,
): Outcome {
  const { occurred_at, run_id } = heading;
  const principal = principalIn(heading);
  const unstored = { occurred_at, run_id, position: batch.to.position };
  if (!principal || LEAVES_NO_TRACE.includes(refusal.status))
    return { result: "refused", refusal, stamp: unstored };
  const stored = around.admitsRefusal(principal);
  const stamp = stored ? stampOf(batch.refuse(heading, { subjects, error: refusal.code })) : unstored;
  return { result: "refused", refusal, stamp, attempt: { heading, stored } };
}
