import type { Logger } from "pino";
import type { Write } from "../../commands/operation.ts";
import { Refusal } from "../../domain/errors.ts";
import type { Blobs, Scope, World } from "../../readmodels/scope.ts";
import type { Store } from "../store/store.ts";
import { type Command, decide, type Outcome, type Surroundings } from "../writer/decide.ts";
import { Flood } from "../writer/flood.ts";
import { claimOf } from "../writer/receipt.ts";
import { Writer } from "../writer/writer.ts";

export interface WriteRequest {
  input: Record<string, unknown>;
  reauthenticate(world: World): Promise<unknown>;
  run?: string;
  idempotencyKey?: string;
  /** The size of the request, where the door knows it. */
  bytes?: number;
}

/** Carries writes from the door to the writer. */
export class Writes {
  readonly writer: Writer;
  readonly #around: Surroundings;
  readonly #flood: Flood;

  constructor(
    store: Store,
    around: Omit<Surroundings, "admitsRefusal" | "blobs">,
    private readonly logger: Pick<Logger, "error">,
  ) {
    this.writer = new Writer(store);
    this.#flood = new Flood(({ heading, error, count }) =>
      this.writer
        .submit({ decide: async (batch) => batch.refuse(heading, { subjects: {}, error, count }) })
        .catch((cause) => logger.error({ err: cause }, "A count of refusals could not be stored")),
    );
    this.#around = {
      ...around,
      blobs: store.blobs,
      admitsRefusal: (accountId) => this.#flood.admits(accountId),
    };
  }

  async perform(operation: Write, request: WriteRequest, scope: Scope): Promise<Outcome> {
    const { input, reauthenticate, run, idempotencyKey, bytes } = request;
    const { caller } = scope;
    const holder = {
      accountId: caller.accountId ?? operation.registers?.(input) ?? null,
      anonymous: !caller.accountId,
    };
    const claim =
      idempotencyKey === undefined ? undefined : claimOf(idempotencyKey, holder, operation.name, input);

    const stored: string[] = [];
    let named = false;
    try {
      const prepared = await operation.prepare?.(input, { ...scope, blobs: noting(scope.blobs, stored) });
      const command: Command = { operation, input, prepared, caller, reauthenticate, run, claim };
      const outcome = await this.writer.submit({
        key: claim?.key,
        weight: bytes,
        decide: (batch) => decide(command, batch, this.#around),
      });
      named = outcome.result === "applied";
      if (outcome.result === "refused" && outcome.attempt) {
        this.#flood.note(outcome.attempt.heading, outcome.refusal.code, outcome.attempt.stored);
      }
      return outcome;
    } catch (error) {
      named = error instanceof Refusal && error.code === "OUTCOME_UNKNOWN";
      throw error;
    } finally {
      // A blob that no event names, or ever can, would be content that nobody could erase.
      for (const id of named ? [] : stored) {
        await scope.blobs
          .remove(id)
          .catch((cause) => this.logger.error({ err: cause }, "A blob could not be removed"));
      }
    }
  }

  async close(): Promise<void> {
    await this.writer.idle();
    await this.#flood.endWindow();
  }
}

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
