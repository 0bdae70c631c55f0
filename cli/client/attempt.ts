import { type Envelope, failure, type Success } from "../../domain/envelope.ts";
import { Refusal } from "../../domain/errors.ts";
import { Failed } from "./failed.ts";

/** The envelope of a call whose failure the command goes on from. */
export async function attempt<Data>(call: () => Promise<Success<Data>>): Promise<Envelope<Data>> {
  try {
    return await call();
  } catch (error) {
    if (error instanceof Failed) return error.envelope;
    if (error instanceof Refusal) return failure("rip", error);
    throw error;
  }
}

/** The code of a call that failed. */
export const codeOf = (error: unknown) => (error instanceof Failed ? error.envelope.error : undefined);
