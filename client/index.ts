import { randomUUID } from "node:crypto";
import type { Readable } from "node:stream";
import { follow } from "../cli/client/follow.ts";
import { type OperationName, operations, type Request } from "../cli/client/operations.ts";
import { LOCAL_ORIGIN, serverUrl } from "../cli/config/config.ts";
import { refuse } from "../domain/errors.ts";
import type { Paging } from "../src/schema/paging.ts";
import { pagesOf } from "./pages.ts";
import { publicError, send } from "./send.ts";
import type { CallOptions, Client, ClientOptions, ReadOptions, Success } from "./types.ts";

export type { ErrorCode, Events, Items, Operations } from "./catalog.ts";
export { type Failure, RiplogError } from "./error.ts";
export type * from "./types.ts";

/** The build supplies it. */
declare const PAGING: Partial<Record<string, Paging>>;

/** The environment's key and run belong to the environment's server, and are sent to no other. */
function fromEnvironment(): ClientOptions {
  const { TOKENRIP_API_URL: url, TOKENRIP_API_KEY: apiKey, TOKENRIP_RUN_ID: run } = process.env;
  return { url: url || LOCAL_ORIGIN, apiKey: apiKey || undefined, run: run || undefined };
}

function checked(url: ClientOptions["url"]): URL {
  try {
    return serverUrl(`${url}`, "The client's url");
  } catch (error) {
    throw publicError(error, { operation: "client" });
  }
}

/** A client of one Riplog server. It holds nothing open, so there is nothing to close. */
export function createClient(options: ClientOptions = {}): Client {
  const usual = options.url === undefined ? fromEnvironment() : {};
  const { apiKey = usual.apiKey, run = usual.run, account, link } = options;
  const url = checked(options.url ?? usual.url);
  const sender = { apiKey, run, link, operator: { account } };

  async function call(operation: OperationName, input = {}, { file, ...given }: CallOptions = {}) {
    const key = operations[operation]?.kind === "write" ? (given.key ?? randomUUID()) : undefined;
    const request: Request = {
      ...sender,
      operation,
      input,
      key,
      run: given.run ?? run,
      signal: given.signal,
    };
    return send(url, request, file).catch((error) => {
      throw publicError(error, request);
    });
  }

  function paged(operation: OperationName, input = {}, { signal }: ReadOptions = {}) {
    const paging = PAGING[operation];
    if (!paging) throw publicError(refuse("USAGE", `${operation} has no pages.`), { operation });
    return pagesOf(paging, input, (from) => call(operation, from, { signal }) as Promise<Success<unknown>>);
  }

  const client = {
    call,
    async *pages(...list: Parameters<typeof paged>) {
      for await (const { page } of paged(...list)) yield page;
    },
    async *items(...list: Parameters<typeof paged>) {
      for await (const { items } of paged(...list)) yield* items;
    },
    async *watch({ from, own }: { from?: number; own?: boolean } = {}, { signal }: ReadOptions = {}) {
      const connect = (from?: number) =>
        send(url, { ...sender, operation: "watch", input: { from, own }, signal }) as Promise<Readable>;
      try {
        for await (const line of follow(connect, from)) yield JSON.parse(line);
      } catch (error) {
        throw publicError(error, { operation: "watch" });
      }
    },
    with: (changed: ClientOptions) => createClient({ apiKey, run, account, link, ...changed, url }),
  };
  // The server holds each answer to its operation's schema, from which `Client` has its types.
  return client as Client;
}
