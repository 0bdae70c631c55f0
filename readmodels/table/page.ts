import Type, { type Static, type TObject } from "typebox";
import type { Artifact } from "../../domain/artifact/state.ts";
import { invalid } from "../../domain/errors.ts";
import { Count, Nullable, PageSize, Uuid } from "../../domain/schema.ts";
import { columnNamed } from "../../domain/table/column.ts";
import { Row } from "../../domain/table/state.ts";
import { coattribution } from "../author.ts";
import type { Db, Scope } from "../scope.ts";
import { Selection } from "./selection.ts";
import { cellsIn, RowView, rowView } from "./view.ts";

/** The input fields of any read that pages through rows. */
export const pageFields = {
  limit: PageSize(100, 500),
  after: Type.Optional(Uuid),
  before: Type.Optional(Uuid),
  offset: Type.Optional(Type.With(Count, { description: "Rows to pass over. A cursor is quicker." })),
  sort_by: Type.Optional(Type.String({ description: "A column, `createdAt`, `updatedAt` or `id`." })),
  sort_order: Type.Optional(Type.Enum(["asc", "desc"])),
  filter: Type.Optional(
    Type.Record(Type.String(), Type.String(), {
      maxProperties: 50,
      description: "Each key is `<column>` or `<column>[<operator>]`. In a query, `filter.` goes before it.",
    }),
  ),
  fields: Type.Optional(Type.Array(Type.String())),
  include_total: Type.Optional(Type.Boolean()),
};

export const RowPage = Type.Object({
  rows: Type.Array(RowView),
  nextCursor: Nullable(Uuid),
  prevCursor: Nullable(Uuid),
  total: Type.Optional(Count),
});

export type RowQuery = Static<TObject<typeof pageFields>>;

/** `source` is where the rows are selected, if not in the present. */
export async function pageOfRows(
  scope: Scope,
  table: Artifact,
  query: RowQuery,
  source: Db = scope.world,
): Promise<Static<typeof RowPage>> {
  const { limit = 100, after, before, offset = 0, fields, filter = {} } = query;
  if (after && before) throw invalid("before", "cannot be given with after");
  if (offset > 0 && (after || before)) throw invalid("offset", "cannot be given with after or before");
  for (const name of fields ?? []) columnNamed(table.columns, name, "fields");
  const selection = new Selection(source, table, query);
  const from = after ?? before;
  const cursor = from ? await scope.world.get(Row, from) : undefined;
  if (from && cursor?.tableId !== table.id) {
    throw invalid(after ? "after" : "before", "is not a row of this table");
  }

  const found = await selection.beyond(cursor, limit + 1, before !== undefined, offset);
  const more = found.length > limit;
  const names = fields ?? table.columns.map(({ name }) => name);
  const isOthers = (row: Row) => row.editedBy !== null || row.createdBy !== scope.caller.accountId;
  const attribute = await coattribution(found.filter(isOthers), scope);
  // The store keeps keys in an order of its own. A row may have gained a column since the table was read.
  const rows = found.slice(0, limit).map((row) => {
    const view = rowView({ ...row, data: { ...cellsIn(row.data, names), ...(!fields && row.data) } });
    return isOthers(row) ? Object.assign(view, attribute(row)) : view;
  });
  if (before) rows.reverse();
  const total = () => (Object.keys(filter).length > 0 ? selection.count() : table.rowCount);
  return {
    rows,
    nextCursor: ((before || more) && rows.at(-1)?.id) || null,
    prevCursor: ((before ? more : after || offset > 0) && rows[0]?.id) || null,
    total: query.include_total ? await total() : undefined,
  };
}
