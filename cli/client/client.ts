import type { Readable } from "node:stream";
import { isLoopback } from "../../domain/address.ts";
import { refuse } from "../../domain/errors.ts";
import { apiUrl, type Config, configuredKey, readConfig } from "../config/config.ts";
import { withContactIds } from "../config/contacts.ts";
import { findCredentials, namedAccount, requireCredentials } from "../config/credentials.ts";
import { chooseIdentity, keyAt } from "../config/identities.ts";
import type { OperatorLogin } from "../operator/login.ts";
import { linkFor, withThreadId } from "../share/url.ts";
import { withTeamSlug } from "../team/cache.ts";
import { Unanswered } from "./http.ts";
import { forget, hintOf, listPending, type Pending, requestOf, savePending } from "./journal.ts";
import {
  type Answer,
  type Input,
  type OperationName,
  operations,
  type Request,
  uploadedFile,
} from "./operations.ts";
import { unsettledFailure } from "./outcome.ts";
import { type Delivery, deliver } from "./retry.ts";
import type { StoreAccess } from "./store.ts";
import { unwrap } from "./unwrap.ts";

/** The global flags that bear on a call. */
interface Globals {
  agent?: string;
  profile?: string;
  key?: string;
  offline?: true;
  json?: true;
}

export interface CallOptions {
  /** Send no API key. */
  anonymous?: boolean;
  /** Call as whoever holds the store, not as an account. */
  asAdmin?: boolean;
  /** Call with an operator's login, even without `--profile`. */
  asOperator?: boolean;
  /** Ask for the operator's password on the terminal, whatever the keyring holds. */
  inPerson?: boolean;
  /** The idempotency key to use when the user gave none. */
  key?: string;
  source?: Request["source"];
  /** The server may wait this long before it answers. The store itself cannot stand in for it. */
  waitSeconds?: number;
}

/** The levels of access at which an operator who names no account acts as the current one. */
const AS_AN_ACCOUNT = ["anyone", "guest", "account"];

type Sender = Pick<Request, "apiKey" | "operator"> & { accountId?: string };

/** Calls operations for a command: as the right account, over HTTP or on the store itself. Failures are thrown. */
export class Client {
  #config: Config | undefined;
  #store: StoreAccess | undefined;
  #login: OperatorLogin | undefined;

  /** `words` are the command line, where a share URL may stand. */
  constructor(
    readonly globals: Globals,
    private readonly words: string[] = [],
  ) {}

  get config(): Config {
    this.#config ??= readConfig();
    return this.#config;
  }

  get url(): URL {
    return apiUrl(this.config);
  }

  async call<Name extends OperationName>(operation: Name, input: Input<Name>, options: CallOptions = {}) {
    const { kind, access } = operations[operation];
    const named = withTeamSlug(withThreadId(withContactIds({ ...input })));
    const link = linkFor(named, this.words);
    const needsKey = access !== "anyone" && !(access === "guest" && link);
    const asOperator = options.asOperator || access === "operator" || this.globals.profile !== undefined;
    const asAdmin = options.asAdmin || access === "store" || (access === "admin" && !asOperator);
    const { apiKey, accountId, operator }: Sender =
      options.anonymous || asAdmin
        ? {}
        : asOperator
          ? await this.#logIn(AS_AN_ACCOUNT.includes(access), options)
          : this.#signIn(needsKey);
    const request: Request = {
      operation,
      input: named,
      link,
      source: options.source,
      extraMs: options.waitSeconds && options.waitSeconds * 1000,
      apiKey,
      operator,
      run: process.env.TOKENRIP_RUN_ID || undefined,
    };
    const last =
      kind === "write" && !asAdmin
        ? await this.#write(
            { ...request, key: this.globals.key ?? options.key ?? (link && crypto.randomUUID()) },
            accountId,
          )
        : options.waitSeconds === undefined
          ? await this.#read(request, asAdmin)
          : await this.#wait(request);
    return unwrap(operation, last, this.url) as Answer<Name>;
  }

  /** Sends a saved write again, as the account and to the server that it was meant for. */
  async resume(pending: Pending) {
    const { origin, accountId, keyHint, operation } = pending;
    if (origin !== this.url.origin)
      throw refuse("USAGE", `That request is for ${origin}. Set TOKENRIP_API_URL to it.`);
    if (pending.linked)
      throw refuse(
        "USAGE",
        `A share link is never saved. Run the command again with it, and --key ${pending.key}.`,
      );
    const identity = accountId ? chooseIdentity(accountId, this.config, origin) : undefined;
    const ownKey = identity
      ? keyAt(identity, origin)
      : keyHint && (process.env.TOKENRIP_API_KEY || configuredKey(this.config, origin));
    const apiKey = pending.operator
      ? await (await this.login(pending.operator.profile)).token({
          inPerson: operations[operation].access === "operator",
        })
      : ownKey;
    if (!identity && !pending.operator && hintOf(apiKey) !== keyHint) {
      throw refuse("NO_API_KEY", "That request was sent with another TOKENRIP_API_KEY than the one set now.");
    }
    const request = await requestOf(pending, apiKey);
    const file = uploadedFile(request.input);
    const source =
      file && (await (await import("../file/source.ts")).reopenSource(pending.sourcePath, file.sha256));
    const last = await this.#send({ ...request, source, operator: pending.operator }, pending, true).finally(
      () => source?.close(),
    );
    return unwrap(operation, last, this.url) as Exclude<Answer<OperationName>, Readable>;
  }

  async login(profile = this.globals.profile): Promise<OperatorLogin> {
    this.#login ??= new (await import("../operator/login.ts")).OperatorLogin(this.url, profile);
    return this.#login;
  }

  async close(): Promise<void> {
    await this.#login?.close();
    await this.#store?.close();
  }

  /** With a login, `--agent` names a supervised account, which need not be on this machine. */
  async #logIn(needsAccount: boolean, { inPerson }: CallOptions): Promise<Sender> {
    const { agent, profile } = this.globals;
    const named = namedAccount(agent);
    const account =
      named ??
      (needsAccount ? chooseIdentity(undefined, this.config, this.url.origin)?.accountId : undefined);
    return { apiKey: await (await this.login()).token({ inPerson }), operator: { profile, account } };
  }

  #signIn(needed: boolean): Sender {
    const found = (needed ? requireCredentials : findCredentials)(
      this.globals.agent,
      this.config,
      this.url.origin,
    );
    return { apiKey: found?.apiKey, accountId: found?.identity?.accountId };
  }

  async #read(request: Request, asAdmin: boolean): Promise<Delivery["last"]> {
    const { url } = this;
    if (asAdmin || this.globals.offline || this.#store) {
      const store = await this.#openStore(request);
      if (!store) throw refuse("STORE_NOT_FOUND", `No store is known to have been served at ${url.origin}.`);
      return store.call(request, asAdmin);
    }
    const { last } = await deliver(url, request);
    const down = last instanceof Unanswered && last.code === "ECONNREFUSED" && isLoopback(url.hostname);
    return (down && (await (await this.#openStore(request))?.call(request, false))) || last;
  }

  async #wait(request: Request): Promise<Delivery["last"]> {
    if (this.globals.offline) throw refuse("USAGE", "--offline cannot wait. That needs a running server.");
    return (await deliver(this.url, request)).last;
  }

  async #openStore(request: Request): Promise<StoreAccess | undefined> {
    this.#store ??= await (await import("./store.ts")).StoreAccess.open(this.url.origin, request);
    return this.#store;
  }

  async #write(request: Request, accountId: string | undefined): Promise<Delivery["last"]> {
    if (this.globals.offline)
      throw refuse("USAGE", "--offline is for reads. A write needs a running server.");
    const pending = await savePending(request, { origin: this.url.origin, accountId });
    const last = await this.#send({ ...request, key: pending.key }, pending, false);
    if (this.globals.key && "ok" in last && last.ok) {
      // Sending a write again by hand, under its key, settles it just as resuming it does.
      const same = (other: Pending) => other.key === pending.key && other.origin === pending.origin;
      listPending()
        .filter((other) => same(other) && other.accountId === accountId)
        .forEach(forget);
    }
    return last;
  }

  /** The saved request is forgotten only once it is known whether the write was applied. */
  async #send(request: Request, pending: Pending, sentBefore: boolean): Promise<Delivery["last"]> {
    const delivery = request.source
      ? (await import("./upload.ts")).deliverWithFile(this.url, request, request.source)
      : deliver(this.url, request);
    const { last, uncertain } = await delivery.catch((error) => {
      if (!sentBefore) forget(pending);
      throw error;
    });
    const unsettled =
      last instanceof Unanswered ||
      ("ok" in last && !last.ok && (last.retryable || ["UNAUTHORIZED", "LOGIN_ENDED"].includes(last.error)));
    if (!uncertain && !(sentBefore && unsettled)) {
      forget(pending);
      return last;
    }
    const saved = pending.unsaved
      ? "It holds a secret, and so was not saved"
      : `It is saved under the key ${pending.key}`;
    return unsettledFailure(request.operation, last, pending.key, saved);
  }
}
