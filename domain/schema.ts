import Type, { type TObject, type TProperties, type TSchema, type TSchemaOptions } from "typebox";

const UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$/;

export const isUuid = (text: string) => UUID.test(text);

/** A string that matches `pattern`. A caller who misses it is told that it "must be `expected`". */
export const Matching = (pattern: RegExp, expected: string) =>
  Type.String({ pattern: pattern.source, expected });

export const Uuid = Matching(UUID, "a lowercase UUID");

export const Slug = Matching(
  /^[a-z0-9][a-z0-9-]{0,63}$/,
  "1 to 64 lowercase letters, digits or hyphens, starting with a letter or digit",
);

/** A time that the server wrote: ISO 8601, in UTC, to the millisecond. */
export const Time = Type.String({ format: "date-time" });

/** How a caller names something: by id or by alias. */
export const Reference = (description: string) => Type.String({ minLength: 1, maxLength: 300, description });

/** One line of text, such as a title. Pass it through `oneLine` before storing it. */
export const Line = (maxLength: number) => Type.String({ minLength: 1, maxLength });

export const Count = Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER });

export const PageSize = (usual: number, maximum: number) =>
  Type.Optional(Type.Integer({ minimum: 1, maximum, description: `Page size; ${usual} unless given.` }));

export type JsonObject = Record<string, unknown>;
export const JsonObject = Type.Unsafe<JsonObject>({ type: "object" });

export const Nullable = <Schema extends TSchema>(schema: Schema) => Type.Union([schema, Type.Null()]);

/** An object that refuses unknown fields, so that a mistyped one is never dropped in silence. */
export const Fields = <Properties extends TProperties>(properties: Properties): TObject<Properties> =>
  Type.Object(properties, { additionalProperties: false });

/** An input that must never rest in the clear, in the CLI's request journal or anywhere else. */
export const Secret = (description: string) =>
  Type.String({ minLength: 1, maxLength: 8192, description, writeOnly: true });

export const secretFields = (input: TObject) =>
  Object.entries(input.properties)
    .filter(([, schema]) => (schema as TSchemaOptions).writeOnly)
    .map(([field]) => field);
