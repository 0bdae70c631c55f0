import type { TObject } from "typebox";
import { refuse } from "../../domain/errors.ts";
import { assertStorable } from "../../domain/json.ts";
import { misfits, sentence } from "../../domain/problems.ts";
import type { Limits } from "../../domain/settings.ts";

/** Refuses, naming the fields, input that does not fit its schema or that could not be stored. */
export function validate(
  schema: TObject,
  input: unknown,
  limits: Limits,
): asserts input is Record<string, unknown> {
  assertStorable(input, limits.jsonDepth);
  const details = misfits(schema, input);
  if (details.length > 0) throw refuse("INVALID_FIELD", details.map(sentence).join(" "), { details });
}
