import Type, { type TSchema } from "typebox";
import type { EventType } from "../../domain/event.ts";
import { Bytes } from "../../readmodels/operation.ts";
import { catalog, type Operation } from "../catalog.ts";
import { model } from "../model.ts";
import { failureSchema, successSchema } from "./envelope.ts";
import { DIALECT, type JsonSchema, standard } from "./json-schema.ts";
import { printedBy, printedLocally } from "./printed.ts";

const defined = (name: string) => ({ $ref: `#/$defs/${name}` });

/** It checks a whole answer, and stands alone. The input and the parts of the answer are its `$defs`. */
const answerDocument = (
  title: string,
  description: string,
  $defs: Record<string, JsonSchema>,
): JsonSchema => ({
  $schema: DIALECT,
  title,
  description,
  anyOf: [defined("success"), defined("failure")],
  $defs: { ...$defs, failure: failureSchema },
});

function operationDocument({ name, summary, input, output }: Operation): JsonSchema {
  const printed = printedBy[name]?.(output);
  const data = printed ? { anyOf: [defined("data"), defined("printed")] } : defined("data");
  return answerDocument(name, summary, {
    input: standard(input),
    data: standard(output),
    ...(printed && { printed: standard(printed) }),
    success: output === Bytes ? data : successSchema(name, data),
  });
}

const localDocument = ([name, data]: [string, TSchema]) =>
  answerDocument(name, "A command of the CLI alone. Its input is the flags that its --help lists.", {
    data: standard(data),
    success: successSchema(name, defined("data")),
  });

/** An event as `rip log export` gives it. In `rip watch` it has only `type` and `data`. */
function eventDocument({ type, version, structure, content }: EventType): JsonSchema {
  const written = Type.Object(content, { description: "What people wrote. It is absent once erased." });
  const event = Type.Object({
    type: Type.Literal(type),
    v: Type.Optional(Type.Literal(version)),
    data: Type.Object(structure),
    ...(Object.keys(content).length > 0 && { content: Type.Optional(written) }),
  });
  return { $schema: DIALECT, title: type, ...standard(event) };
}

const byTitle = (documents: JsonSchema[]): Record<string, JsonSchema> =>
  Object.fromEntries(documents.map((document) => [document.title, document]));

export const schemaDocuments = () => ({
  commands: byTitle([
    ...Object.entries(printedLocally).map(localDocument),
    ...catalog.map(operationDocument),
  ]),
  events: byTitle(model.eventTypes.map(eventDocument)),
});

/** The same documents by their paths below `schema/v1`, which are the same in the docs and on a server. */
export const schemaFiles = () =>
  new Map(
    Object.entries(schemaDocuments()).flatMap(([folder, documents]) =>
      Object.entries(documents).map(([name, document]) => [`${folder}/${name}.json`, document]),
    ),
  );
