import type { Static, TSchema } from "typebox";
import { Compile, type Validator } from "typebox/compile";
import type { TLocalizedValidationError } from "typebox/error";
import { Settings } from "typebox/system";
import { Pointer } from "typebox/value";
import { fieldName, refuse } from "./errors.ts";

export interface Problem {
  path: (string | number)[];
  message: string;
}

Settings.Set({ maxErrors: 50 });

const validators = new WeakMap<TSchema, Validator>();

/** Where a value does not fit its schema: the first thing that is wrong with each field. */
export function misfits(schema: TSchema, value: unknown): Problem[] {
  const validator = validators.get(schema) ?? Compile(schema);
  validators.set(schema, validator);
  if (validator.Check(value)) return [];

  const problems = new Map<string, Problem>();
  for (const problem of validator.Errors(value).flatMap((error) => problemsOf(error, schema))) {
    const name = fieldName(problem.path);
    if (!problems.has(name)) problems.set(name, problem);
  }
  return [...problems.values()];
}

export const sentence = ({ path, message }: Problem) => `${fieldName(path)} ${message}.`;

function problemsOf(error: TLocalizedValidationError, schema: TSchema): Problem[] {
  const path = Pointer.Fragments(error.instancePath);
  switch (error.keyword) {
    case "required":
      return error.params.requiredProperties.map((field) => ({
        path: [...path, field],
        message: "is required",
      }));
    case "additionalProperties":
      return [];
    case "boolean":
      return [{ path, message: "is not a known field" }];
    case "enum":
      return [{ path, message: `must be one of ${error.params.allowedValues.join(", ")}` }];
    case "pattern": {
      const expected = Pointer.Get(schema, `${error.schemaPath.slice(1)}/expected`);
      return [{ path, message: expected ? `must be ${expected}` : error.message }];
    }
    default:
      return [{ path, message: error.message }];
  }
}

/** A part of an input whose shape depends on something else, refused like any other input if it does not fit. */
export function shaped<Schema extends TSchema>(
  schema: Schema,
  value: unknown,
  ...at: string[]
): Static<Schema> {
  const details = misfits(schema, value).map(({ path, message }) => ({ path: [...at, ...path], message }));
  if (details.length > 0) throw refuse("INVALID_FIELD", details.map(sentence).join(" "), { details });
  return value as Static<Schema>;
}
