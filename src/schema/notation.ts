import type { JsonSchema } from "./json-schema.ts";

const SCALARS: Record<string, string> = {
  string: "string",
  integer: "number",
  number: "number",
  boolean: "boolean",
  null: "null",
};

const union = (members: string[]) => [...new Set(members)].join(" | ");

export const docComment = (text: string | undefined) =>
  text ? `/** ${text.replaceAll("*/", "*\\/")} */\n` : "";

/** An object type with one member on each line. */
export const block = (members: string[]) => `{\n${members.join("\n").replace(/^/gm, "  ")}\n}`;

/** A schema as a TypeScript type, for the client's declarations and for people to read. */
export function notation(schema: JsonSchema): string {
  const { type, anyOf, allOf, items } = schema;
  if (schema.contentMediaType) return "AsyncIterable<Uint8Array>";
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return union(schema.enum.map((value) => JSON.stringify(value)));
  if (anyOf) return union(anyOf.map(notation));
  if (allOf) return allOf.map((part) => `(${notation(part)})`).join(" & ");
  if (Array.isArray(type)) return union(type.map((each) => notation({ ...schema, type: each })));
  if (type === "array") return `Array<${notation(items ?? {})}>`;
  return type === "object" ? objectNotation(schema) : (SCALARS[type ?? ""] ?? "unknown");
}

function objectNotation({ properties, required = [], patternProperties = {} }: JsonSchema): string {
  if (!properties)
    return `Record<string, ${union(Object.values(patternProperties).map(notation)) || "unknown"}>`;
  const members = Object.entries(properties).map(([name, field]) => {
    const key = /^[a-z_]\w*$/i.test(name) ? name : JSON.stringify(name);
    return `${docComment(field.description)}${key}${required.includes(name) ? "" : "?"}: ${notation(field)};`;
  });
  return members.length > 0 ? block(members) : "Record<string, never>";
}
