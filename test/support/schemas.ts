import { Compile } from "typebox/compile";
import type { Envelope } from "../../domain/envelope.ts";
import type { JsonSchema } from "../../src/schema/json-schema.ts";
import { schemaDocuments } from "../../src/schemas.ts";

const { commands, events } = schemaDocuments();
const validators = new Map();

function misfit(name: string, document: JsonSchema = {}, part: string, value: unknown): string[] {
  const id = `${name} ${part}`;
  if (!validators.has(id))
    validators.set(id, Compile(part ? { $defs: document.$defs, $ref: `#/$defs/${part}` } : document));
  const validator = validators.get(id);
  return validator.Check(value)
    ? []
    : [`${name} broke its schema: ${JSON.stringify(validator.Errors(value))}`];
}

/** How an envelope departs from the published schema of its command. Only the CLI may use a `printed` form. */
export function answerMisfits(envelope: Envelope, { printed = false } = {}) {
  const { command } = envelope;
  const document = commands[command];
  if (!envelope.ok) return misfit("A failure", commands.health, "failure", envelope);
  if (!document) return [];
  return [
    ...misfit(command, document, "success", envelope),
    ...(printed ? [] : misfit(command, document, "data", envelope.data)),
  ];
}

/** How an event of `rip log export` departs from its published schema. */
export const eventMisfits = (event: { type: string }) => misfit(event.type, events[event.type], "", event);
