import { setImmediate as nextTurn } from "node:timers/promises";
import Type, { type Static, type TObject } from "typebox";
import { invalid } from "../../domain/errors.ts";
import { assertWithin } from "../../domain/settings.ts";
import { assertColumns, Column } from "../../domain/table/column.ts";
import type { Working } from "../operation.ts";
import { type Filled, fillTable } from "./fill.ts";

/** The fields of `artifact.publish` that only a table takes. */
export const tableFields = {
  schema: Type.Optional(Type.Array(Column)),
  strict: Type.Optional(Type.Boolean()),
  from_csv: Type.Optional(Type.Boolean()),
  headers: Type.Optional(Type.Boolean({ description: "The CSV's first row names its columns." })),
};

type TableInput = Static<TObject<typeof tableFields>> & { content?: string };

export function assertNoTableFields(input: TableInput): void {
  const given = Object.keys(tableFields).find((field) => Reflect.get(input, field));
  if (given) throw invalid(given, "is only for tables");
}

/** An empty table, or one that holds the rows of the CSV in `content`. */
export async function prepareTable(input: TableInput, scope: Working): Promise<Filled> {
  const { content, schema, strict = false, from_csv } = input;
  const { limits } = scope.settings;
  assertWithin(limits, "columns", schema?.length ?? 0, "schema");
  assertColumns(schema ?? [], ["schema"]);
  if (content === undefined) {
    if (from_csv || input.headers) throw invalid("content", "is required for a CSV import");
    return { columns: schema ?? [], strict };
  }

  assertWithin(limits, "textBytes", Buffer.byteLength(content), "content");
  // With inline content the Tokenrip CLI drops both flags, and a header is what nearly every file has.
  const headers = input.headers ?? (!from_csv && !schema);
  const { Sheet } = await import("../../domain/csv/sheet.ts");
  const sheet = new Sheet(content, { headers, schema, strict, limits });
  for (const slice of sheet.slices()) {
    for (const record of slice) sheet.survey(record);
    await nextTurn();
  }
  const columns = sheet.settleColumns();
  async function* pages() {
    for (const slice of sheet.slices()) yield slice.map((record) => sheet.rowOf(record));
  }
  return fillTable({ columns, strict }, pages(), scope);
}
