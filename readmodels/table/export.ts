import type { Artifact } from "../../domain/artifact/state.ts";
import { csvWriter } from "../../domain/csv/write.ts";
import { cellOf } from "../../domain/table/value.ts";
import type { Db } from "../scope.ts";
import { Selection } from "./selection.ts";
import { cellsIn } from "./view.ts";

const ROWS_PER_PAGE = 500;

export const allRows = (db: Db, table: Artifact) => new Selection(db, table).pages(ROWS_PER_PAGE);

export async function* asCsv(db: Db, table: Artifact): AsyncGenerator<string> {
  const names = table.columns.map((column) => column.name);
  const lines = await csvWriter();
  yield lines([names]);
  for await (const page of allRows(db, table)) {
    yield lines(page.map(({ data }) => names.map((name) => cellOf(data, name))));
  }
}

/** An array of the rows' data, a row to a line. */
export async function* asJson(db: Db, table: Artifact): AsyncGenerator<string> {
  const names = table.columns.map((column) => column.name);
  let separator = "\n";
  yield "[";
  for await (const page of allRows(db, table)) {
    yield separator + page.map(({ data }) => JSON.stringify(cellsIn(data, names))).join(",\n");
    separator = ",\n";
  }
  yield "\n]\n";
}
