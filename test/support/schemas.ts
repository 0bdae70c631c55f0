import { Compile } from "typebox/compile";
import { schemaDocuments } from "../../src/schemas.ts";

const { commands, events } = schemaDocuments();
const validators = new Map();

function misfit(name, document, part, value) {
  const id = `${name} ${part}`;
  if (!validators.has(id))
    validators.set(id, Compile(part ? { $defs: document.$defs, $ref: `#/$defs/${part}` } : document));
  const validator = validators.get(id);
  return validator.Check(value)
    ? []
    : [`${name} broke its schema: ${JSON.stringify(validator.Errors(value))}`];
}

/** How an envelope departs from the published schema of its command. Only the CLI may use a `printed` form. */
export function answerMisfits(envelope, { printed = false } = {}) {
  const { command, ok, data } = envelope;
  const document = commands[command];
  if (!ok) return misfit("A failure", commands.health, "failure", envelope);
  if (!document) return [];
  return [
    ...misfit(command, document, "success", envelope),
    ...(printed ? [] : misfit(command, document, "data", data)),
  ];
}

/** How an event of `rip log export` departs from its published schema. */
export const eventMisfits = (event) => misfit(event.type, events[event.type], "", event);
