import { isDeepStrictEqual } from "node:util";
import Type, { type Static } from "typebox";
import { Actor } from "../../domain/caller.ts";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";

const LONGEST_VALUE = 4000;

const FieldDiff = Type.Object({ field: Type.String(), before: Type.Unknown(), after: Type.Unknown() });

export const Change = Type.Object({
  kind: Type.String(),
  id: Type.String(),
  subject: Type.String({ description: "What it is, or is a part of, as `kind:id`." }),
  change: Type.Enum(["created", "changed", "deleted"]),
  fields: Nullable(Type.Array(FieldDiff, { description: "Null unless you may see the subject today." })),
});

export const Step = Type.Object({
  position: Count,
  run_id: Uuid,
  occurred_at: Time,
  actor: Actor,
  account_id: Nullable(Type.String()),
  account_alias: Nullable(Type.String()),
  command: Type.String(),
  result: Type.Enum(["applied", "refused"]),
  error: Nullable(Type.String()),
  events: Type.Array(
    Type.Object({ type: Type.String(), data: Nullable(JsonObject), erased: Type.Boolean() }),
  ),
  changes: Type.Array(Change),
  omitted_events: Type.Integer({ description: "How many more events the command had than are shown." }),
});

/** A long value is cut short, so that a page of steps stays small whatever was written. */
export function clipped(value: unknown = null): unknown {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (text.length <= LONGEST_VALUE) return value;
  return { clipped: text.slice(0, LONGEST_VALUE).replace(/[\ud800-\udbff]$/, ""), length: text.length };
}

export const dataView = (data: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(data).map(([field, value]) => [field, clipped(value)]));

/** The fields that differ. All of an entity that does not exist are null. */
export function differences(before: object = {}, after: object = {}): Static<typeof FieldDiff>[] {
  return Object.keys({ ...before, ...after }).flatMap((field) => {
    const [was, is] = [Reflect.get(before, field) ?? null, Reflect.get(after, field) ?? null];
    return field === "id" || isDeepStrictEqual(was, is)
      ? []
      : [{ field, before: clipped(was), after: clipped(is) }];
  });
}
