import type { JsonSchema } from "./json-schema.ts";

const text = { type: "string" };

const heading = (ok: boolean, command: JsonSchema) => ({
  schema_version: { const: 1 },
  command,
  occurred_at: { type: "string", format: "date-time" },
  run_id: text,
  position: { type: "integer" },
  offline: { const: true },
  ok: { const: ok },
});

const HEADED = ["schema_version", "command", "occurred_at", "ok"];

/** `Success` of `domain/envelope.ts`, around the data of one command. */
export const successSchema = (command: string, data: JsonSchema): JsonSchema => ({
  type: "object",
  required: [...HEADED, "data"],
  properties: { ...heading(true, { const: command }), data, nextCursor: { type: ["string", "null"] } },
});

/** `Failure` of `domain/envelope.ts`. The codes are left open, since any release may add one. */
export const failureSchema: JsonSchema = {
  type: "object",
  required: [...HEADED, "error", "message", "fix", "retryable"],
  properties: {
    ...heading(false, text),
    error: text,
    message: text,
    fix: text,
    retryable: { type: "boolean" },
    details: {
      type: "array",
      items: { type: "object", properties: { path: { type: "array" }, message: text } },
    },
  },
};
