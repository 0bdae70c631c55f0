import type { Logger } from "pino";
import type { Guesses, Perform, Working, Write } from "../../commands/operation.ts";
import { Refusal, refuse } from "../../domain/errors.ts";
import type { Blobs, Scope, World } from "../../readmodels/scope.ts";
import { waitFor } from "../../readmodels/waiting.ts";
import { guardedEgress } from "../egress/egress.ts";
import { commitsWithKeys } from "../log/commits.ts";
import { Backlog } from "../projector/backlog.ts";
import type { Store } from "../store/store.ts";
import { browsing } from "../surface/browse.ts";
import { finishErasures } from "../vault/eraser.ts";
import type { Batch } from "../writer/batch.ts";
import { type Command, decide, type Outcome, type Surroundings } from "../writer/decide.ts";
import { Flood } from "../writer/flood.ts";
import { mint } from "../writer/mint.ts";
import { type Claim, claimOf } from "../writer/receipt.ts";
import { Writer } from "../writer/writer.ts";
import { barrier } from "./authorize.ts";
import { countGuesses } from "./guesses.ts";
import { StorageQuota } from "./storage-quota.ts";
import { shareOf } from "./traffic.ts";

export interface WriteRequest {
  input: Record<string, unknown>;
  reauthenticate(world: World): Promise<unknown>;
  run?: string;
  /** The run of a write that joins none, where it is a step of another that has one. */
  ownRun?: string;
  idempotencyKey?: string;
  /** The size of the request, where the door knows it. */
  bytes?: number;
}

/** The request's key has been spent, so its steps must not be taken again. */
class AlreadyApplied extends Error {}

/** Carries writes from the door to the writer, and sees to what must follow their commit. */
export class Writes {
  readonly writer: Writer;
  readonly backlog: Backlog;
  readonly quota: StorageQuota | undefined;
  readonly #around: Surroundings;
  readonly #flood: Flood;
  readonly #guess: Guesses;
  readonly #browsing: ReturnType<typeof browsing>;
  #erasing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    around: Omit<Surroundings, "admitsRefusal">,
    private readonly logger: Pick<Logger, "error">,
    accountBytes?: number,
  ) {
    this.quota = accountBytes ? new StorageQuota(store.db, accountBytes) : undefined;
    this.writer = new Writer(store);
    this.backlog = new Backlog(store.db, store.blobs, (err) => logger.error({ err }, "Deferred work failed"));
    store.present.on("commits", (links) => store.present.usable && this.backlog.notice(links));
    this.#browsing = browsing(logger);
    this.#guess = countGuesses(store.db, around.clock);
    this.#flood = new Flood(({ heading, error, count }) =>
      this.writer
        .submit({ decide: async (batch) => batch.refuse(heading, { subjects: {}, error, count }) })
        .catch((cause) => logger.error({ err: cause }, "A count of refusals could not be stored")),
    );
    this.#around = { ...around, admitsRefusal: (principal) => this.#flood.admits(principal) };
  }

  /** Prepares, decides and commits a write, and makes its output. */
  async perform(operation: Write, request: WriteRequest, scope: Scope): Promise<Outcome> {
    const { input, reauthenticate, run, ownRun = mint.id(), idempotencyKey } = request;
    const claim = idempotencyKey === undefined ? undefined : claimOf(idempotencyKey, operation, input, scope);
    const working = this.working(scope, { reauthenticate, run, ownRun });

    const veto =
      this.quota && !operation.recordsFact ? await this.quota.vetoOn(scope.caller, request) : undefined;
    const command = { operation, input, scope, reauthenticate, run, ownRun, claim, veto };
    const look = () => this.#prepareAndCommit(command, working, request.bytes);
    let outcome = await look();
    if (outcome.result === "idle" && outcome.until.seconds > 0) {
      const ready = ({ result }: Outcome) => result !== "idle";
      outcome = (await waitFor(scope, { ...outcome.until, look, ready })).result;
    }
    if (outcome.result === "idle") return outcome;
    if (outcome.result === "refused") {
      if (outcome.attempt)
        this.#flood.note(outcome.attempt.heading, outcome.refusal.code, outcome.attempt.stored);
      return outcome;
    }
    const repeated = outcome.result === "repeated";
    const { position = 0 } = outcome.stamp;
    if (outcome.erases) await this.erase().catch(unfinished(operation, "its content is not all erased yet"));
    const deferred = repeated ? this.backlog.finish(position) : this.backlog.doneWith(position);
    await deferred?.catch(unfinished(operation, "the search index does not show that yet"));
    if (!operation.present) return outcome;
    try {
      return {
        ...outcome,
        answer: await operation.present.make(outcome.answer, working, { input, repeated }),
      };
    } catch (error) {
      // An effect that failed is still its commit's, and the answer has to name that run.
      if (error instanceof Refusal) return { result: "refused", refusal: error, stamp: outcome.stamp };
      throw error;
    }
  }

  /** Finishes all that has been erased so far. Calls take turns, or each would do the others' work again. */
  erase(): Promise<void> {
    const done = this.#erasing.then(() => finishErasures(this.store));
    this.#erasing = done.catch(() => {});
    return done;
  }

  /** A scope that can perform writes as the same caller, in the same run. */
  working(scope: Scope, request: Omit<WriteRequest, "input">): Working {
    const perform = async (operation: Write, input: WriteRequest["input"], options?: { bytes?: number }) => {
      // No write, however it is reached, is a way round an operator's login.
      const barred = operation.access === "operator" && barrier(operation.access, scope.caller);
      if (barred) throw barred;
      const outcome = await this.perform(operation, { ...request, ...options, input }, scope);
      if (outcome.result === "refused") throw outcome.refusal;
      return outcome.answer;
    };
    const egress = guardedEgress(scope.settings.egressAllow);
    return {
      ...scope,
      egress,
      browse: this.#browsing(scope.settings),
      perform: perform as Perform,
      guess: this.#guess,
    };
  }

  async close(): Promise<void> {
    await this.writer.idle();
    await this.#flood.endWindow();
    await this.backlog.stop();
  }

  async #prepareAndCommit(
    command: Omit<Command, "prepared">,
    working: Working,
    weight?: number,
  ): Promise<Outcome> {
    const { operation, input, claim } = command;
    const blobIds: string[] = [];
    let prepared: unknown;
    let used = false;
    try {
      const blobs = noting(working.blobs, blobIds);
      prepared = await operation.prepare?.(input, {
        ...working,
        blobs,
        perform: this.#unlessSpent(claim, working),
      });
    } catch (error) {
      if (!(error instanceof AlreadyApplied)) {
        await this.#discard(blobIds.map((id) => working.blobs.remove(id)));
        throw error;
      }
    }
    try {
      const decideIt = (batch: Batch) => decide({ ...command, prepared }, batch, this.#around);
      const outcome = await this.writer.submit({
        caller: shareOf(working.caller),
        key: claim?.key,
        weight,
        decide: decideIt,
      });
      used = outcome.result === "applied";
      // Should this fail, the sweep finds that a row holds the blob.
      if (used && blobIds.length > 0) await Promise.allSettled(blobIds.map((id) => working.blobs.settle(id)));
      return outcome;
    } catch (error) {
      used = error instanceof Refusal && error.code === "OUTCOME_UNKNOWN";
      throw error;
    } finally {
      // A blob that no event names, or ever can, would be content that nobody could erase.
      if (!used) {
        const undoing = prepared === undefined ? undefined : operation.discard?.(prepared, working);
        await this.#discard([undoing, ...blobIds.map((id) => working.blobs.remove(id))]);
      }
    }
  }

  #unlessSpent(claim: Claim | undefined, { perform }: Working): Perform {
    let spent: Promise<unknown[]> | undefined;
    return async (operation, input, options) => {
      spent ??= claim && commitsWithKeys(this.store.db, [claim.key]);
      if ((await spent)?.length) throw new AlreadyApplied();
      return perform(operation, input, options);
    };
  }

  async #discard(removals: unknown[]): Promise<void> {
    for (const removal of await Promise.allSettled(removals)) {
      if (removal.status === "rejected")
        this.logger.error({ err: removal.reason }, "What a write prepared is left over");
    }
  }
}

/** A failure after the commit must not read as if the write had been refused. */
const unfinished =
  ({ name }: Write, what: string) =>
  (cause: unknown) => {
    throw Object.assign(refuse("UNFINISHED", `${name} was applied, but ${what}.`), { cause });
  };

/** Notes in `ids` each blob that is put. */
function noting(blobs: Blobs, ids: string[]): Blobs {
  return {
    ...blobs,
    async put(bytes) {
      const blob = await blobs.put(bytes);
      ids.push(blob.id);
      return blob;
    },
  };
}
