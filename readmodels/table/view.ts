import Type, { type Static } from "typebox";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import type { Row } from "../../domain/table/state.ts";

export const RowView = Type.Object({
  id: Uuid,
  data: JsonObject,
  revision: Count,
  createdBy: Nullable(Type.String()),
  createdAt: Time,
  updatedAt: Time,
});

export function rowView({
  id,
  data,
  revision,
  createdBy,
  createdAt,
  updatedAt,
}: Row): Static<typeof RowView> {
  return { id, data, revision, createdBy, createdAt, updatedAt };
}
