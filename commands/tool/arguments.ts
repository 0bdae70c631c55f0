import type { Static, TSchema } from "typebox";
import { refuse } from "../../domain/errors.ts";
import { misfits, sentence } from "../../domain/problems.ts";

/** The part of an input whose shape depends on the tool, refused like any other input if it does not fit. */
export function shaped<Schema extends TSchema>(
  schema: Schema,
  value: unknown,
  ...at: string[]
): Static<Schema> {
  const details = misfits(schema, value).map(({ path, message }) => ({ path: [...at, ...path], message }));
  if (details.length > 0) throw refuse("INVALID_FIELD", details.map(sentence).join(" "), { details });
  return value as Static<Schema>;
}
