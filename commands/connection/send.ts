import { isUtf8 } from "node:buffer";
import Type, { type Static } from "typebox";
import { ConnectionUsed } from "../../domain/connection/events.ts";
import { isCallable } from "../../domain/connection/guards.ts";
import { redactor } from "../../domain/connection/redact.ts";
import { authenticated, type CallRequest } from "../../domain/connection/request.ts";
import { Connection, ConnectionSecret } from "../../domain/connection/state.ts";
import { failed, faulty, succeeded, type Unsuccessful, unknown } from "../../domain/effect/outcome.ts";
import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { assertStorable, parseJson } from "../../domain/json.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { Count } from "../../domain/schema.ts";
import { type EffectKind, SEND_MS, unanswered } from "../effect/kind.ts";
import type { Answered } from "../egress.ts";

const MAX_BYTES = 5 * 1024 * 1024;

export const CallResult = Type.Object({
  status: Count,
  headers: Type.Record(Type.String(), Type.String()),
  body: Type.Unknown(),
  bodyIsJson: Type.Boolean(),
  bodyIsBase64: Type.Optional(Type.Boolean()),
  latencyMs: Count,
});

export const lentIds = (mount: Mount) => [
  ...mount.grantedConnectionIds,
  ...Object.values(mount.connectionSlots),
];

/** A rotation makes a new state, and so a new entry. */
const redactors = new WeakMap<ConnectionSecret, ReturnType<typeof redactor>>();

export const connectionCall: EffectKind<CallRequest, Static<typeof CallResult>> = {
  name: "connection.call",
  summary: ({ method, url }) => `${method} ${url}`,
  async begin(request, mount, scope) {
    const { connectionId } = request;
    const connection =
      lentIds(mount).includes(connectionId) && (await scope.world.get(Connection, connectionId));
    if (!connection) throw refuse("CONNECTION_NOT_GRANTED", "The mount no longer has that connection.");
    enforce(isCallable, connection, scope);
    return { events: [ConnectionUsed.of({ connectionId })], request };
  },
  async send({ request }, { world, secrets, egress, settings }) {
    const connection = await world.get(Connection, request.connectionId);
    const stored = await world.get(ConnectionSecret, request.connectionId);
    if (!connection || !stored?.sealed)
      return failed("CONNECTION_DISABLED", "The connection has been withdrawn.");
    const secret = secrets.open(stored.sealed);
    const outgoing = { ...request, ...authenticated(request, connection.upstream, secret) };
    const start = performance.now();
    const answer = await egress.request({ ...outgoing, timeoutMs: SEND_MS, maxBytes: MAX_BYTES });
    const latencyMs = Math.round(performance.now() - start);
    if (answer.outcome !== "answered") return unanswered(answer);

    const redact = redactors.get(stored) ?? redactor(secret, connection.upstream);
    redactors.set(stored, redact);
    const headers = Object.entries(answer.headers)
      .filter(([name]) => name !== "set-cookie")
      .map(([name, value]) => [redact(name), redact(value)]);
    // Latin-1 maps each byte to one character and back, so bytes that are not text survive.
    const bytes = Buffer.from(redact(answer.body.toString("latin1")), "latin1");
    const body = bodyOf(bytes, settings.limits.jsonDepth);
    const result = { status: answer.status, headers: Object.fromEntries(headers), ...body, latencyMs };
    return unusable(answer) ?? (answer.status >= 500 ? faulty(result) : succeeded(result));
  },
};

/** A part of a body, or a compressed one, could hold the secret in a form that is not found. */
function unusable({ status, cut, headers, body }: Answered): Unsuccessful | undefined {
  if (cut && cut !== "too_large") return unknown(`The upstream answered ${status}, but not to the end.`);
  const compressed = body.length > 0 && (headers["content-encoding"] ?? "identity") !== "identity";
  if (!cut && !compressed) return undefined;
  const why = cut ? "more than the limit of 5 MiB" : "a compressed body";
  return {
    status: "unknown",
    error: "RESPONSE_UNUSABLE",
    message: `The upstream answered ${status} with ${why}.`,
  };
}

/** JSON that parsing would change, as it would a 64-bit id, is left as text. */
function bodyOf(bytes: Buffer, maxDepth: number) {
  if (!isUtf8(bytes)) return { body: bytes.toString("base64"), bodyIsJson: false, bodyIsBase64: true };
  const text = bytes.toString();
  try {
    const body = parseJson(text, "The body");
    assertStorable(body, maxDepth);
    return { body, bodyIsJson: true };
  } catch {
    return { body: text, bodyIsJson: false };
  }
}
