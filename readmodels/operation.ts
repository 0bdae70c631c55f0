import type { Readable } from "node:stream";
import Type, { type Static, type TObject, type TSchema } from "typebox";
import type { AccountCaller, Caller, OperatorCaller } from "../domain/caller.ts";
import type { ByteRange, Scope } from "./scope.ts";

/**
 * Who may call an operation. `account` includes an operator who acts as one; `guest` is an account or the holder
 * of a share link; `signed-in` is any account, operator or admin; `operator` is a person's login and nothing else;
 * `store` is whoever holds the store itself.
 */
export type Access = "anyone" | "guest" | "account" | "signed-in" | "operator" | "admin" | "store";

export type CallerWith<Level extends Access> = Level extends "account"
  ? AccountCaller
  : Level extends "operator"
    ? OperatorCaller
    : Caller;

/** `:name` in a path is the input field of that name. */
export type Route = `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;

/** What every door derives an operation from. */
export interface Declaration<
  Name extends string = string,
  Input extends TObject = TObject,
  Output extends TSchema = TSchema,
  Level extends Access = Access,
> {
  name: Name;
  summary: string;
  /** A client takes the first route whose parameters it has. */
  routes: Route[];
  access: Level;
  /** One flat object: path parameters, and then the query of a GET or the body of anything else. */
  input: Input;
  output: Output;
}

export interface Read<
  Name extends string = string,
  Input extends TObject = TObject,
  Output extends TSchema = TSchema,
  Level extends Access = Access,
> extends Declaration<Name, Input, Output, Level> {
  kind: "read";
  /** Pages of other sites may ask for it, because it answers everybody alike. */
  crossOrigin?: true;
  handle(input: Static<Input>, scope: Scope<CallerWith<Level>>): Promise<Static<Output> | Continued>;
}

/** A page whose output is its bare items, so that its cursor stands beside `data` in the envelope. */
export class Continued {
  constructor(
    readonly items: unknown[],
    readonly nextCursor: string | null,
  ) {}
}

export function read<
  const Name extends string,
  Input extends TObject,
  Output extends TSchema,
  Level extends Access,
>(definition: Omit<Read<Name, Input, Output, Level>, "kind">): Read<Name, Input, Output, Level> {
  return { kind: "read", ...definition };
}

/** What is known of bytes that were stored, as opposed to made for one answer. */
export interface StoredBytes {
  title: string;
  sha256: string;
  /** Anybody may keep them, and they never change. */
  cacheable: boolean;
  /** Who wrote them, for a door that can say so. */
  attributed?: { author: object; untrusted: boolean };
  part(range: ByteRange): Promise<Readable>;
}

/** An answer that is bytes, and has no envelope around it. */
export class Download {
  constructor(
    readonly mimeType: string,
    readonly body: Readable | string,
    readonly sizeBytes?: number,
    readonly stored?: StoredBytes,
  ) {}
}

export const Bytes = Type.Unsafe<Download>({ type: "string", contentMediaType: "application/octet-stream" });
