import fc from "fast-check";

const ID = "01900000-0000-7000-8000-000000000000";

/** Text that has broken other products, or that looks like one of our own names. */
const TRICKY = [
  ...["", " ", "\n", "\0", "\ud83d", "\u202e", "\u001b[2J", "明日 café 😀", "x".repeat(5000)],
  ...[
    "'",
    '"',
    "%",
    "_",
    "\\",
    "$1",
    "-".repeat(40),
    "*",
    "../x",
    "a/b",
    "a:b",
    "a,b",
    ":",
    "~",
    "~/",
    "_/x",
    "[",
    "(?",
  ],
  ...["__proto__", "constructor", "null", "true", "NaN", "-1", "0", "1.5", "1e400", "99999999999999999999"],
  ...[
    "0000-00-00T00:00:00Z",
    "0001-01-01",
    "2027-02-30T00:00:00Z",
    "+275760-09-13T00:00:00Z",
    "0s",
    "99999999999d",
  ],
  ...[
    ID,
    ID.toUpperCase(),
    `artifact:${ID}`,
    "artifact:",
    "rip1",
    "owner",
    "crew",
    "e30",
    "W10",
    "bnVsbA",
    "WyJ4IiwieCJd",
  ],
];

const NUMBERS = [0, -1, 1, 0.5, 2 ** 31, 2 ** 53 - 1, -(2 ** 53 - 1), 1e21];

const text = fc.oneof({ arbitrary: fc.constantFrom(...TRICKY), weight: 4 }, fc.string({ unit: "binary" }));

const anything = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    text,
    fc.constantFrom(null, true, ...NUMBERS),
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(text, tie("value"), { maxKeys: 2 }),
  ),
})).value;

/** Values of the shape that a JSON Schema asks for, at and around its bounds. */
function fitting(schema) {
  const { type, properties, items, minimum = 0, maximum = 1, pattern } = schema;
  if ("const" in schema) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.anyOf) return fc.oneof(...schema.anyOf.map(fitting));
  if (type === "null") return fc.constant(null);
  if (type === "boolean") return fc.boolean();
  if (type === "integer" || type === "number")
    return fc.constantFrom(minimum, maximum, maximum + 1, ...NUMBERS);
  if (type === "string") return pattern ? fc.oneof(text, fc.constantFrom("a", "a-1", ID)) : text;
  if (type === "array") return fc.array(fitting(items ?? {}), { maxLength: 3 });
  if (type === "object" && !properties) return fc.dictionary(text, anything, { maxKeys: 3 });
  if (type !== "object") return anything;
  const fields = Object.entries(properties).map(([field, each]) => [field, fitting(each)]);
  return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
}

/** A value that is like `valid` but for one place inside it. */
function altered(valid, schema = {}) {
  const fields = Object.keys({ ...schema.properties, ...(typeof valid === "object" ? valid : {}) });
  const replaced = fc.oneof({ arbitrary: fitting(schema), weight: 5 }, anything, fc.constant(undefined));
  if (typeof valid === "string")
    return fc.oneof(
      replaced,
      text.map((more) => valid + more),
    );
  if (!valid || typeof valid !== "object" || fields.length === 0) return replaced;
  const deeper = fc
    .constantFrom(...fields)
    .chain((field) =>
      altered(valid[field], schema.properties?.[field] ?? schema.items).map((value) =>
        Array.isArray(valid) ? valid.with(field, value) : { ...valid, [field]: value },
      ),
    );
  return fc.oneof({ arbitrary: deeper, weight: 3 }, replaced);
}

/** `count` inputs for each field of an operation, each of which differs from `valid` in that field. */
export const inputsNear = (valid, schema, seed, count) =>
  Object.entries(schema.properties).flatMap(([field, each], index) =>
    fc
      .sample(altered(valid[field], each), { seed: seed + index, numRuns: count, unbiased: true })
      .map((value) => ({ ...valid, [field]: value })),
  );
