import sql from "sql-template-tag";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { assertWithin } from "../../domain/settings.ts";
import type { Column } from "../../domain/table/column.ts";
import { slotsIn, unfit } from "../../domain/table/draft.ts";
import * as events from "../../domain/table/events.ts";
import { Row } from "../../domain/table/state.ts";
import { holdersOf } from "../../readmodels/table/lookup.ts";
import { editable } from "../memory/editable.ts";
import { type Aspect, aspect, GONE, touch } from "../undo/aspect.ts";
import { BOOKKEEPING, inversesOf, none } from "../undo/inverse.ts";

const cellsOf = (row: Row | undefined) => (row && !row.deleted ? row.data : null);

const cells = aspect("cells", {
  entity: Row,
  within: "artifact",
  value: cellsOf,
  erased: (row) => row.redacted,
  async open(tableId, scope, reversals) {
    const table = await editable(tableId, scope);
    const changing = new Set(reversals.map(({ id }) => id));
    const holders = await holdersOf(
      scope.world,
      table,
      reversals.flatMap(({ before }) => (before && !before.deleted ? [before.data] : [])),
    );
    const staying = holders.filter(({ id }) => !changing.has(id));
    const taken = new Set(
      staying.flatMap(({ data }) => slotsIn(table.columns, data).map(({ slot }) => slot)),
    );
    return { table, taken };
  },
  restore({ id: rowId, before, present }, { table, taken }) {
    const named = { tableId: table.id, rowId };
    if (!before || before.deleted) return { does: "delete the row", events: [events.RowDeleted.of(named)] };

    const { data } = before;
    const misfit = table.columns.find(
      (each) => Object.hasOwn(data, each.name) && unfit(each, data[each.name], table.strict),
    );
    if (misfit)
      throw refuse("INVALID_VALUE", `The column ${misfit.name} no longer takes what row ${rowId} held.`);
    const slots = slotsIn(table.columns, data);
    if (slots.some(({ slot }) => taken.has(slot)))
      throw refuse("DUPLICATE_UNIQUE_VALUE", `Another row now has a unique value that row ${rowId} had.`);
    for (const { slot } of slots) taken.add(slot);
    const { sequence, editedBy, byPerson } = before;
    return {
      does: present.deleted ? "bring the row back" : "restore the row's cells",
      events: [
        events.RowRestored.of({ ...named, sequence, wasDeleted: present.deleted, editedBy, byPerson, data }),
      ],
    };
  },
});

const columnIn = (table: Artifact | undefined, wanted: string) =>
  table?.columns.find(({ name }) => name === wanted);

/** A column that a write grew. It goes only if no row is left with a cell in it. */
const column: Aspect<Artifact> = aspect("column", {
  entity: Artifact,
  value: (table, name) => columnIn(table, name) ?? null,
  open: editable,
  async restore({ key: name, before }, { id: tableId, columns }, scope) {
    const earlier = columnIn(before, name);
    if (earlier) {
      assertWithin(scope.settings.limits, "columns", columns.length + 1, "schema");
      return {
        does: `add the column ${name} again`,
        events: [events.ColumnsAdded.of({ tableId, columns: [earlier] })],
      };
    }
    const emptied = scope
      .planned(cells)
      .filter(({ before: row }) => !Object.hasOwn(cellsOf(row) ?? {}, name));
    const filled = await scope.world.query(sql`
      select from table_rows
      where table_id = ${tableId} and not deleted and data ? ${name}
        and id not in (select unnest(${emptied.map(({ id }) => id)}::uuid[]))
      limit 1`);
    if (filled.length > 0) return { stays: `Other rows have cells in the column ${name}.` };
    return { does: `remove the column ${name}`, events: [events.ColumnRemoved.of({ tableId, name })] };
  },
});

const ofRow = ({ tableId, rowId }: { tableId: string; rowId: string }) =>
  touch(cells, rowId, { subjectId: tableId });

const ofColumn = (tableId: string, { name }: Pick<Column, "name">) => touch(column, tableId, { key: name });

/** An import is taken back by archiving the table that it published. */
export const tableInverses = inversesOf(events, {
  TableDefined: BOOKKEEPING,
  ColumnsAdded: ({ tableId, columns }) => columns.flatMap((added) => ofColumn(tableId, added)),
  ColumnRemoved: (removed) => ofColumn(removed.tableId, removed),
  RowAppended: ({ tableId, rowId }) => touch(cells, rowId, { subjectId: tableId, begins: true }),
  RowUpdated: ofRow,
  RowDeleted: ofRow,
  RowRestored: ofRow,
  RowRedacted: none(GONE),
  ImportBegan: BOOKKEEPING,
  RowImported: BOOKKEEPING,
  ImportFinished: BOOKKEEPING,
  ImportAbandoned: BOOKKEEPING,
});
