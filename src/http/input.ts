import type { FastifyRequest } from "fastify";
import Type, { type TObject, type TSchema } from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import { countValues, isJsonObject, parseJson } from "../../domain/json.ts";
import { assertWithin, type Limits } from "../../domain/settings.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** An empty body is none, whatever its type: the Tokenrip CLI labels a bodyless POST as a form. */
export function parseBody(request: FastifyRequest, bytes: Buffer, limits: Limits): unknown {
  if (bytes.length === 0) return undefined;
  if (!/^application\/json\s*(;|$)/i.test(request.headers["content-type"] ?? "")) {
    throw refuse("INVALID_REQUEST", "The body must be sent as `Content-Type: application/json`.");
  }
  if (bytes.length > limits.jsonValues) assertWithin(limits, "jsonValues", countValues(bytes), []);
  return parseJson(textOf(bytes), "The body");
}

export function textOf(bytes: Buffer): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw refuse("INVALID_JSON", "The body is not UTF-8.");
  }
}

/** An operation's one flat input, from the query, the body and the path. */
export function inputOf(
  schema: TObject,
  { query, params, headers }: FastifyRequest,
  body: unknown = {},
): Record<string, unknown> {
  if (!isJsonObject(body)) throw invalid([], "must be a JSON object");
  // A browser resumes server-sent events with the URL that it first used, and this header.
  const resumed = "from" in schema.properties && headers["last-event-id"];
  // A share link is a credential, and must not travel on with the input.
  const { cap: _, ...fields } = query as Record<string, string | string[]>;
  const typed = Object.entries(resumed ? { ...fields, from: resumed } : fields).map(([field, given]) => {
    if (Array.isArray(given)) throw invalid(field, "is given more than once");
    return [field, fromText(schema.properties[field], given)];
  });
  return { ...gatherRecords(schema, Object.fromEntries(typed)), ...body, ...(params as object) };
}

/** A key `field.rest` is the entry `rest` of a field that is a record, whatever dots or brackets follow. */
function gatherRecords(schema: TObject, flat: Record<string, unknown>): Record<string, unknown> {
  const gathered = { ...flat };
  for (const [key, value] of Object.entries(flat)) {
    const [, field = "", rest = ""] = /^(\w+)\.(.+)$/s.exec(key) ?? [];
    if (!Type.IsRecord(schema.properties[field]) || Object.hasOwn(flat, field)) continue;
    gathered[field] = { ...(gathered[field] as object), [rest]: value };
    delete gathered[key];
  }
  return gathered;
}

/** A query's values are all text. What cannot be read as its field's type is left for validation to refuse. */
export function fromText(schema: TSchema | undefined, text: string): unknown {
  if (Type.IsInteger(schema) && /^-?\d{1,15}$/.test(text)) return Number(text);
  if (Type.IsBoolean(schema) && /^(true|false|1|0)$/.test(text)) return text === "true" || text === "1";
  if (Type.IsArray(schema)) return text.split(",");
  return text;
}

/** `~owner/alias` is one name, though the Tokenrip CLI sends it as two segments of the path. */
export const joinScopedNames = (url: string) => url.replace(/^([^?]*?\/[~_][\w.-]+)\//, "$1%2F");
