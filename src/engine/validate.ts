import type { TObject } from "typebox";
import { Compile, type Validator } from "typebox/compile";
import type { TLocalizedValidationError } from "typebox/error";
import { Pointer } from "typebox/value";
import { fieldName, refuse } from "../../domain/errors.ts";
import { assertStorable } from "../../domain/json.ts";
import type { Limits } from "../../domain/settings.ts";

const validators = new WeakMap<TObject, Validator>();

interface Problem {
  path: string[];
  message: string;
}

/** Refuses, naming the fields, input that does not fit its schema or that could not be stored. */
export function validate(
  schema: TObject,
  input: unknown,
  limits: Limits,
): asserts input is Record<string, unknown> {
  assertStorable(input, limits.jsonDepth);
  const validator = validators.get(schema) ?? Compile(schema);
  validators.set(schema, validator);
  if (validator.Check(input)) return;

  const problems = new Map<string, Problem>();
  for (const problem of validator.Errors(input).flatMap((error) => problemsOf(error, schema))) {
    const name = fieldName(problem.path);
    if (!problems.has(name)) problems.set(name, problem);
  }
  const sentences = [...problems].map(([name, { message }]) => `${name} ${message}.`);
  throw refuse("INVALID_FIELD", sentences.join(" "), { details: [...problems.values()] });
}

function problemsOf(error: TLocalizedValidationError, schema: TObject): Problem[] {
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
