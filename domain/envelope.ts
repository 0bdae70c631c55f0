import { errorCatalogue, type Refusal, type RefusalFields } from "./errors.ts";

interface Heading {
  schema_version: 1;
  command: string;
  occurred_at: string;
  /** On every write, and on a read made inside one of the caller's runs. */
  run_id?: string;
  /** The log position that the answer reflects. */
  position?: number;
  offline?: true;
}

export interface Success<Data = unknown> extends Heading {
  ok: true;
  data: Data;
  /** Where `data` is a bare page of rows. */
  nextCursor?: string | null;
}

export interface Failure extends Heading, RefusalFields {
  ok: false;
  error: string;
  message: string;
  fix: string;
  retryable: boolean;
}

/** The one object that every door answers. */
export type Envelope<Data = unknown> = Success<Data> | Failure;

/** Where in the log an answer stands. */
export type Stamp = Partial<Pick<Heading, "occurred_at" | "run_id" | "position">>;

const heading = (command: string, stamp: Stamp): Heading => ({
  schema_version: 1,
  command,
  occurred_at: stamp.occurred_at ?? new Date().toISOString(),
  run_id: stamp.run_id,
  position: stamp.position,
});

export function success<Data>(command: string, data: Data, stamp: Stamp = {}): Success<Data> {
  return { ...heading(command, stamp), ok: true, data };
}

export function failure(command: string, { code, message, fields }: Refusal, stamp: Stamp = {}): Failure {
  const { fix, retryable = false } = errorCatalogue[code];
  return { ...heading(command, stamp), ok: false, error: code, message, fix, retryable, ...fields };
}
