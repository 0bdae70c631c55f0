import type { Tool } from "@modelcontextprotocol/server";
import Type from "typebox";
import { invalid } from "../../domain/errors.ts";
import { UploadedFile } from "../../domain/file/upload.ts";
import { isJsonObject } from "../../domain/json.ts";
import type { Operation } from "../catalog.ts";
import { asInput, asListed } from "./renamed.ts";

/** What a tool takes beside its operation's input. */
const OF_WRITES = {
  idempotency_key: Type.String({ description: "Makes a retry safe." }),
  run_id: Type.String(),
};
const OF_READS = { part: Type.String({ description: "An answer's next_part." }) };

const InlineFile = Type.String({ description: "The bytes in base64, up to 256 KiB." });

export const takesFile = ({ input }: Operation) =>
  "file" in input.properties && JSON.stringify(input.properties.file) === JSON.stringify(UploadedFile);

/** Bounds that a model has no need to read. The operation's own schema still checks the call. */
const isNoise = (key: string, value: unknown) =>
  (typeof value === "number" && /^(min|max)(Length|Items|Properties)$/.test(key)) ||
  value === Number.MAX_SAFE_INTEGER ||
  (key === "additionalProperties" && value === false);

/** A schema in few words, and in the plain forms that every model's provider takes. */
function brief(key: string, value: unknown): unknown {
  if (isNoise(key, value)) return undefined;
  if (!isJsonObject(value)) return value;
  const { expected, pattern: _, ...unpatterned } = value;
  if (typeof expected === "string") return { description: expected, ...unpatterned };
  const { patternProperties, ...rest } = value;
  if (isJsonObject(patternProperties))
    return { ...rest, additionalProperties: Object.values(patternProperties)[0] };
  return Array.isArray(value.enum) ? { type: typeof value.enum[0], ...value } : value;
}

export function argumentsSchema(operation: Operation): Tool["inputSchema"] {
  const { name, kind } = operation;
  const input = asListed(name, operation.input);
  const properties = {
    ...input.properties,
    ...(takesFile(operation) && { file: InlineFile }),
    ...(kind === "write" ? OF_WRITES : OF_READS),
  };
  return JSON.parse(JSON.stringify({ ...input, properties }, brief));
}

/** Parts a tool's arguments into the operation's input and the rest. */
export function partArguments({ name: operation, input: schema }: Operation, given: unknown = {}) {
  if (!isJsonObject(given)) throw invalid("arguments", "must be a JSON object");
  const input = { ...given };
  const take = (name: keyof typeof OF_WRITES | keyof typeof OF_READS) => {
    if (name in schema.properties) return undefined;
    const value = input[name];
    delete input[name];
    if (value === undefined || typeof value === "string") return value || undefined;
    throw invalid(name, "must be a string");
  };
  const beside = { idempotencyKey: take("idempotency_key"), run: take("run_id"), part: take("part") };
  return { ...beside, input: asInput(operation, input) };
}
