import type { Readable } from "node:stream";
import type { Static } from "typebox";
import type { Success } from "../../domain/envelope.ts";
import type { UploadedFile } from "../../domain/file/upload.ts";
import type { Download } from "../../readmodels/operation.ts";
import type { Catalog } from "../../src/catalog.ts";
import type { WireOperation } from "../../src/wire.ts";
import type { Source } from "../file/source.ts";

export type OperationName = keyof Catalog;

export type Input<Name extends OperationName> = Static<Catalog[Name]["input"]>;

export type Output<Name extends OperationName> = Static<Catalog[Name]["output"]>;

export type Answer<Name extends OperationName> =
  Output<Name> extends Download ? Readable : Success<Output<Name>>;

/** The build supplies it, from `src/wire.ts`. */
declare const WIRE_CATALOG: string;

export const operations: Record<OperationName, WireOperation> = JSON.parse(WIRE_CATALOG);

/** One call, ready for any transport. */
export interface Request {
  operation: OperationName;
  input: Record<string, unknown>;
  apiKey?: string;
  /** The token of a share link. */
  link?: string;
  /** Given when `apiKey` is an operator's login: its profile, and the supervised account that it acts as. */
  operator?: { profile?: string; account?: string };
  run?: string;
  key?: string;
  /** The local bytes of the `file` that the input names. */
  source?: Source;
  /** How much longer than usual the server may take. */
  extraMs?: number;
  signal?: AbortSignal;
}

export const uploadedFile = (input: Request["input"]) => input.file as UploadedFile | undefined;

/** For JSON that a user supplied. The server checks it against the operation's schema, and names any fault. */
export const unchecked = (json: unknown) => json as never;
