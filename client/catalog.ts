// The package holds these types spelled out, as `scripts/declarations.ts` writes them from the schemas.
import type { Input, OperationName, Output } from "../cli/client/operations.ts";

export type { ErrorCode } from "../domain/errors.ts";

export type Operations = { [Name in OperationName]: { input: Input<Name>; data: Output<Name> } };

/** One item of each operation that has pages. */
export type Items = Record<OperationName, unknown>;

/** The structure of each type of event. */
export type Events = Record<string, Record<string, unknown>>;
