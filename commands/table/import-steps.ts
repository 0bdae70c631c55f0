import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { Fields, JsonObject, Time, Uuid } from "../../domain/schema.ts";
import { Column } from "../../domain/table/column.ts";
import { ImportAbandoned, ImportBegan, RowImported } from "../../domain/table/events.ts";
import { Import } from "../../domain/table/state.ts";
import type { World } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

export async function openImport(world: World, tableId: string): Promise<Import> {
  const begun = await world.get(Import, tableId);
  if (!begun) throw refuse("IMPORT_ABANDONED", "The import stalled for so long that it was erased.");
  return begun;
}

export const beginImport = write({
  name: "table.import.begin",
  summary: "Begin to fill a table that nobody can see yet.",
  routes: [],
  access: "account",
  input: Fields({ columns: Type.Array(Column) }),
  output: Uuid,
  decide({ input: { columns } }, { caller, mint }) {
    const tableId = mint.randomId();
    return {
      events: [ImportBegan.of({ tableId, ownerId: caller.accountId, columns })],
      answer: () => tableId,
    };
  },
});

export const importRows = write({
  name: "table.import.rows",
  summary: "Add rows, which have been checked already, to an import.",
  routes: [],
  access: "account",
  input: Fields({ tableId: Uuid, rows: Type.Array(JsonObject) }),
  output: Type.Null(),
  async decide({ input: { tableId, rows } }, { world, mint }) {
    const { rowCount } = await openImport(world, tableId);
    const events = rows.map((data, index) =>
      RowImported.of({ tableId, rowId: mint.id(), sequence: rowCount + index + 1, data }),
    );
    return { events, answer: () => null };
  },
});

export const abandonImport = write({
  name: "table.import.abandon",
  summary: "Erase an import that will not be finished.",
  routes: [],
  access: "signed-in",
  input: Fields({ tableId: Uuid, idleSince: Type.Optional(Time) }),
  output: Type.Null(),
  async decide({ input: { tableId, idleSince } }, { world }) {
    const begun = await world.get(Import, tableId);
    const due = begun && begun.updatedAt <= (idleSince ?? begun.updatedAt);
    return { events: due ? [ImportAbandoned.of({ tableId })] : [], answer: () => null };
  },
});
