import type { Static } from "typebox";
import { v4 as randomId } from "uuid";
import type { Failure, Success } from "../../../domain/envelope.ts";
import { presenting, wireForm } from "../../../domain/wire-form.ts";
import type { Catalog } from "../../catalog.ts";
import type { WireOperation } from "../../wire.ts";
import { actAs, forgetSession, session, shareLink } from "./session.ts";

export type OperationName = keyof Catalog;

export type Input<Name extends OperationName> = Static<Catalog[Name]["input"]>;

export type Output<Name extends OperationName> = Static<Catalog[Name]["output"]>;

/** The build supplies it, so that none of the engine is in the browser. It has the operations whose names are spelled out. */
declare const WIRE_CATALOG: string;

const operations: Record<OperationName, Pick<WireOperation, "kind" | "routes">> = JSON.parse(WIRE_CATALOG);

export interface CallOptions {
  /** The supervised account to act as, if not the chosen one. With `null`, the operator acts in their own right. */
  account?: string | null;
  signal?: AbortSignal;
}

/** The server's refusal, or its silence. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

/** The keys of writes whose outcome is unknown, so that sending one again cannot apply it twice. */
const unanswered = new Map<string, string>();

/** The response of a call that succeeded. Use it where the answer is bytes. */
export async function request<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  { account = session()?.account?.agent_id, signal }: CallOptions = {},
): Promise<Response> {
  const { routes, kind } = operations[name];
  const { method, path, body } = wireForm(routes, Object(input));
  const { token, operator } = session() ?? {};
  const headers = new Headers(body ? { "content-type": "application/json" } : {});
  if (token) headers.set("authorization", `Bearer ${token}`);
  if (operator && account) headers.set("x-rip-account", account);
  const write = JSON.stringify([account, name, input]);
  if (kind === "write" && (token || shareLink())) {
    const key = unanswered.get(write) ?? randomId();
    unanswered.set(write, key);
    headers.set("idempotency-key", key);
  }

  const response = await fetch(presenting(shareLink(), path), { method, headers, body, signal }).catch(
    unreachable,
  );
  if (response.status < 500) unanswered.delete(write);
  if (response.ok) return response;
  const { error, message }: Failure = await response.json().catch(unreachable);
  if (token && (error === "LOGIN_ENDED" || (error === "UNAUTHORIZED" && !operator))) forgetSession(token);
  if (error === "NOT_SUPERVISED" && message.includes(`${session()?.account?.agent_id}`)) actAs(undefined);
  throw new Refused(error, message, response.status);
}

function unreachable(): never {
  throw new Refused("UNREACHABLE", "The server did not answer. Check that it is running, and try again.");
}

/** Calls an operation of the catalog, and answers its data. */
export async function call<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  options?: CallOptions,
): Promise<Output<Name>> {
  const answer: Success<Output<Name>> = await (await request(name, input, options)).json();
  return answer.data;
}
