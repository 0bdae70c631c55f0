import type { TSchema } from "typebox";

export const DIALECT = "https://json-schema.org/draft/2020-12/schema";

/** A schema as plain data, with the keywords that are read from it here. */
export interface JsonSchema {
  type?: string | string[];
  description?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: JsonSchema[];
  allOf?: JsonSchema[];
  items?: JsonSchema;
  required?: string[];
  properties?: Record<string, JsonSchema>;
  patternProperties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  [keyword: string]: unknown;
}

/** Strict validators refuse our keyword `expected`, so it becomes the description where there is none. */
export function standard(schema: TSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (_key, value) => {
    if (typeof value?.expected !== "string") return value;
    const { expected, ...rest } = value;
    return { ...rest, description: rest.description ?? `Must be ${expected}.` };
  });
}
