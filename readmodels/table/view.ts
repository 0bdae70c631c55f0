import Type, { type Static } from "typebox";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import type { Row } from "../../domain/table/state.ts";
import { Attributed } from "../author.ts";

export const RowView = Type.Object({
  id: Uuid,
  data: JsonObject,
  revision: Count,
  createdBy: Nullable(Type.String()),
  createdAt: Time,
  updatedAt: Time,
  // A read gives these where somebody else than its caller wrote in the row.
  ...Type.Partial(Attributed).properties,
});

export function rowView(row: Row): Static<typeof RowView> {
  const { id, data, revision, createdBy, createdAt, updatedAt } = row;
  return { id, data, revision, createdBy, createdAt, updatedAt };
}

/** A row's cells in these columns, in their order. */
export const cellsIn = (data: JsonObject, names: string[]): JsonObject =>
  Object.fromEntries(names.filter((name) => Object.hasOwn(data, name)).map((name) => [name, data[name]]));
