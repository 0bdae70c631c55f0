import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import type { Write } from "../../commands/operation.ts";
import { type Caller, principalOf } from "../../domain/caller.ts";
import { type Envelope, failure, type Stamp, success } from "../../domain/envelope.ts";
import { type Refusal, refuse } from "../../domain/errors.ts";
import { isLoginToken } from "../../domain/operator/login.ts";
import type { Settings } from "../../domain/settings.ts";
import type { History } from "../../readmodels/history/history.ts";
import { Continued, Download, type Read } from "../../readmodels/operation.ts";
import { runSubject } from "../../readmodels/run/subject.ts";
import type { Scope, Secrets, World } from "../../readmodels/scope.ts";
import { rightsOf } from "../../readmodels/watch/topics.ts";
import { chores, type Operation } from "../catalog.ts";
import { textExtractor } from "../extract/extract-text.ts";
import { historyOf } from "../log/history.ts";
import type { Maintenance } from "../maintenance.ts";
import type { Store } from "../store/store.ts";
import { secretsUnder } from "../vault/data-key.ts";
import { resumingErasures } from "../vault/eraser.ts";
import { mint } from "../writer/mint.ts";
import { authenticate, barrierTo, type Credentials, type Identity } from "./authorize.ts";
import type { CallRecord } from "./call-record.ts";
import { Chores } from "./chores.ts";
import { systemClock } from "./clock.ts";
import { refusalFor } from "./fault.ts";
import { listen, type Waiting } from "./listener.ts";
import { shareOf, Traffic } from "./traffic.ts";
import { validate } from "./validate.ts";
import { Waiters } from "./waiters.ts";
import { Writes } from "./writes.ts";

/** One call of an operation, as any door hands it over. */
export interface Call {
  input: unknown;
  credentials: Credentials;
  run?: string;
  idempotencyKey?: string;
  /** The size of the request, where the door knows it. */
  bytes?: number;
  onHangUp?: Waiting["onHangUp"];
}

export type Answer = Envelope | Download;

export interface EngineOptions {
  settings: Settings;
  logger: Pick<Logger, "error">;
  /** An engine without the data key writes only for whoever holds the store, and does no chores. */
  dataKey?: Buffer;
  clock?: () => string;
  relayStatus?: Scope["relayStatus"];
}

/** What a call has found out by the time that it ends, however it does. */
interface Seen {
  caller?: Caller;
}

const DAEMON: Caller = { actor: "daemon", accountId: null, admin: true };

/** Runs operations on a store. Every door goes through `call`, which is why they all answer alike. */
export class Engine extends EventEmitter<{ call: [CallRecord] }> {
  readonly settings: Settings;
  readonly writes: Writes;
  readonly waiters: Waiters;
  readonly chores: Chores | undefined;
  readonly #traffic: Traffic;
  readonly #history: History;
  readonly #secrets: Secrets;
  readonly #extractText = textExtractor();
  readonly #logger: EngineOptions["logger"];
  readonly #clock: () => string;
  readonly #relayStatus: Scope["relayStatus"];

  constructor(
    readonly store: Store,
    { settings, logger, dataKey, relayStatus = () => undefined, clock = systemClock }: EngineOptions,
  ) {
    super();
    this.settings = settings;
    this.#traffic = new Traffic(settings.callsPerMinute, clock);
    this.#logger = logger;
    this.#clock = clock;
    this.#relayStatus = relayStatus;
    this.#history = historyOf(store.db, store.present);
    this.#secrets = secretsUnder(dataKey);
    this.writes = new Writes(store, { clock }, logger, settings.accountBytes);
    this.waiters = new Waiters(store.present, logger);
    if (!dataKey) return;
    const daemon = () => this.writes.working(this.ownScope, { reauthenticate: async () => {} });
    const erasures = resumingErasures(() => this.writes.erase());
    this.chores = new Chores([...chores, erasures], store.present, this.waiters, daemon, logger);
  }

  /** The scope of what the server does of its own accord. */
  get ownScope(): Scope {
    return this.#scope({ caller: DAEMON });
  }

  /** Never throws: a failure is an answer too. */
  async call(operation: Operation, call: Call): Promise<Answer> {
    const began = performance.now();
    const seen: Seen = {};
    const answer = await this.#dispatch(operation, call, seen).catch((error) => this.fail(operation, error));
    const envelope = answer instanceof Download ? undefined : answer;
    this.emit("call", {
      command: operation.name,
      actor: seen.caller?.actor ?? call.credentials.actor,
      account_id: seen.caller?.accountId ?? undefined,
      operator_id: seen.caller?.operatorId,
      run_id: envelope?.run_id,
      position: envelope?.position,
      error: envelope?.ok === false ? envelope.error : undefined,
      ms: Math.round((performance.now() - began) * 100) / 100,
    });
    return answer;
  }

  /** The envelope for an error. A fault is logged, and the caller is told nothing of its insides. */
  fail({ name, kind }: Pick<Operation, "name" | "kind">, error: unknown): Envelope {
    const refusal = refusalFor(error);
    if (
      refusal.status >= 500 &&
      !refusal.fields.stopping &&
      !["REBUILDING", "OVERLOADED"].includes(refusal.code)
    )
      this.#logger.error({ err: error, command: name }, refusal.message);
    const stamp = {
      occurred_at: this.#clock(),
      position: this.store.present.head.position,
      run_id: kind === "write" ? mint.id() : undefined,
    };
    return failure(name, refusal, stamp);
  }

  /** Says who is calling, and refuses them unless they may call the operation. */
  async authorize(operation: Operation, credentials: Credentials, world: World = this.store.present.world) {
    const identity = await authenticate(operation.access, credentials, world, this.#clock());
    const barred = barrierTo(operation, identity);
    if (barred) throw barred;
    return identity;
  }

  async close(): Promise<void> {
    this.waiters.stop();
    await this.chores?.stop();
    await this.writes.close();
    await this.store.close();
  }

  #dispatch(operation: Operation, call: Call, seen: Seen): Promise<Answer> {
    if (operation.kind === "write") return this.#write(operation, call, seen);
    return operation.kind === "read" ? this.#read(operation, call, seen) : this.#maintain(operation, call);
  }

  async #read(operation: Read, { input, credentials, run, onHangUp }: Call, seen: Seen): Promise<Answer> {
    await this.store.present.sync();
    const stamp: Stamp = {};
    const scope = await this.#authorizedScope(operation, { credentials, onHangUp }, stamp);
    seen.caller = scope.caller;
    validate(operation.input, input, this.settings.limits);
    const endTurn = await this.#traffic.read(scope.caller);
    const listen: Scope["listen"] = (topics) => {
      endTurn();
      return scope.listen(topics);
    };
    try {
      stamp.run_id = run && (await runSubject.find(run, scope))?.id;
      return answer(operation, await operation.handle(input, { ...scope, listen }), stamp);
    } finally {
      endTurn();
    }
  }

  async #write(
    operation: Write,
    { input, credentials, onHangUp, ...rest }: Call,
    seen: Seen,
  ): Promise<Answer> {
    if (!this.chores && !credentials.holdsStore)
      throw refuse("NETWORK_ERROR", "A write needs a running server.");
    const { present } = this.store;
    // A password or a binding may have changed on another node. What an API key does is settled in the writer alone.
    if (credentials.apiKey === undefined || isLoginToken(credentials.apiKey)) await present.sync();
    present.assertUsable();
    const scope = this.#scope(
      await authenticate(operation.access, credentials, present.world, this.#clock()),
      {
        onHangUp,
        renew: () => this.#authorizedScope(operation, { credentials, onHangUp }),
      },
    );
    const barred = barrierTo(operation, scope);
    seen.caller = scope.caller;
    if (barred && !principalOf(scope.caller)) throw barred;
    this.#traffic.count(scope.caller);
    this.writes.writer.queue.assertRoomFor(shareOf(scope.caller));
    validate(operation.input, input, this.settings.limits);
    const reauthenticate = (world: World) => this.authorize(operation, credentials, world);
    const outcome = await this.writes.perform(
      barred ? refusing(operation, barred) : operation,
      { input, reauthenticate, ...rest },
      scope,
    );
    if (outcome.result === "refused") return failure(operation.name, outcome.refusal, outcome.stamp);
    return answer(operation, outcome.answer, outcome.stamp);
  }

  /** Maintenance must work when the read models do not, so it consults them only for an admin's login. */
  async #maintain(operation: Maintenance, { input, credentials }: Call): Promise<Answer> {
    const byLogin = operation.access !== "anyone" && isLoginToken(credentials.apiKey);
    if (byLogin) await this.store.present.sync();
    await this.authorize(
      operation,
      byLogin ? credentials : { actor: credentials.actor, holdsStore: credentials.holdsStore },
    );
    validate(operation.input, input, this.settings.limits);
    const data = await operation.handle(this.store, input);
    return answer(operation, data, {
      occurred_at: this.#clock(),
      position: this.store.present.head.position,
    });
  }

  /** A call that waits gets a new one each time it wakes, and `stamp` follows it. */
  async #authorizedScope(
    operation: Operation,
    call: Pick<Call, "credentials" | "onHangUp">,
    stamp: Stamp = {},
  ): Promise<Scope> {
    const { present } = this.store;
    present.assertUsable();
    const identity = await this.authorize(operation, call.credentials);
    stamp.position = present.head.position;
    stamp.occurred_at = this.#clock();
    const renew = () => this.#authorizedScope(operation, call, stamp);
    return this.#scope(identity, { renew, onHangUp: call.onHangUp });
  }

  #scope({ caller, key }: Identity, waiting: Waiting = { renew: async () => this.ownScope }): Scope {
    const { present, blobs } = this.store;
    return {
      world: present.world,
      history: this.#history,
      blobs,
      extractText: this.#extractText,
      secrets: this.#secrets,
      listen: (topics) => listen(this.waiters, [...topics, ...rightsOf(caller)], waiting),
      relayStatus: this.#relayStatus,
      caller,
      key,
      now: this.#clock(),
      settings: this.settings,
    };
  }
}

function answer({ name }: Operation, data: unknown, stamp: Stamp): Answer {
  if (data instanceof Continued) return { ...success(name, data.items, stamp), nextCursor: data.nextCursor };
  return data instanceof Download ? data : success(name, data, stamp);
}

/** A write that its caller may not make is an attempt too, so it goes to the writer, only to be refused there. */
const refusing = (operation: Write, refusal: Refusal): Write => ({
  ...operation,
  prepare: undefined,
  decide: () => Promise.reject(refusal),
});
