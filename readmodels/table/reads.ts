import { Readable } from "node:stream";
import Type from "typebox";
import { isTable, maySeePast } from "../../domain/artifact/guards.ts";
import { enforce } from "../../domain/guard.ts";
import { Fields } from "../../domain/schema.ts";
import { ArtifactReference, artifactSubject } from "../artifact/subject.ts";
import { At, positionOf } from "../history/at.ts";
import { Bytes, Download, read } from "../operation.ts";
import type { Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { asCsv, asJson } from "./export.ts";
import { pageFields, pageOfRows, RowPage } from "./page.ts";
import { pageOfRowsAt } from "./past.ts";

async function resolveTable(reference: string, scope: Scope) {
  const table = await resolve(artifactSubject, reference, scope);
  enforce([isTable], table, scope);
  return table;
}

const rows = read({
  name: "table.rows",
  summary: "Filter, sort and page through a table's rows.",
  routes: ["GET /v0/artifacts/:artifact/rows"],
  access: "anyone",
  input: Fields({ artifact: ArtifactReference, ...pageFields, at: At }),
  output: RowPage,
  async handle({ artifact, at, ...query }, scope) {
    const table = await resolveTable(artifact, scope);
    if (at === undefined) return pageOfRows(scope, table, query);
    enforce([maySeePast], table, scope);
    return pageOfRowsAt(table, await positionOf(at, scope), query, scope);
  },
});

const FORMATS = {
  csv: { mimeType: "text/csv", write: asCsv },
  json: { mimeType: "application/json", write: asJson },
};

const exportRows = read({
  name: "table.export",
  summary: "Answer all of a table's rows, as CSV unless JSON is asked for.",
  routes: ["GET /v0/artifacts/:artifact/export"],
  access: "anyone",
  input: Fields({ artifact: ArtifactReference, format: Type.Optional(Type.Enum(["csv", "json"])) }),
  output: Bytes,
  async handle({ artifact, format = "csv" }, scope) {
    const { mimeType, write } = FORMATS[format];
    const text = write(scope.world, await resolveTable(artifact, scope));
    return new Download(`${mimeType}; charset=utf-8`, Readable.from(text, { objectMode: false }));
  },
});

export const tableReads = [rows, exportRows];
