import sql, { raw } from "sql-template-tag";
import Type from "typebox";
import { isTable } from "../../domain/artifact/guards.ts";
import { invalid } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { Fields, Nullable, PageSize, Uuid } from "../../domain/schema.ts";
import { Row } from "../../domain/table/state.ts";
import { ArtifactReference, artifactSubject } from "../artifact/subject.ts";
import { read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { resolve } from "../subject.ts";
import { tableRows } from "./tables.ts";
import { RowView, rowView } from "./view.ts";

const rows = read({
  name: "table.rows",
  summary: "Page through a table's rows, in the order in which they were added.",
  routes: ["GET /v0/artifacts/:artifact/rows"],
  access: "anyone",
  input: Fields({
    artifact: ArtifactReference,
    limit: PageSize(100, 500),
    after: Type.Optional(Uuid),
    sort_order: Type.Optional(Type.Enum(["asc", "desc"])),
  }),
  output: Type.Object({ rows: Type.Array(RowView), nextCursor: Nullable(Uuid) }),
  async handle({ artifact, limit = 100, after, sort_order: order = "asc" }, scope) {
    const table = await resolve(artifactSubject, artifact, scope);
    enforce([isTable], table, scope);
    const cursor = after ? await scope.world.get(Row, after) : undefined;
    if (after && cursor?.tableId !== table.id) throw invalid("after", "is not a row of this table");
    const found = await scope.world.query<Row>(sql`
      select ${tableRows.fields} from table_rows
      where table_id = ${table.id}
        ${andIf(cursor, sql`sequence ${raw(order === "asc" ? ">" : "<")} ${cursor?.sequence}`)}
      order by sequence ${raw(order)}
      limit ${limit + 1}`);
    const page = found.slice(0, limit).map(rowView);
    return { rows: page, nextCursor: (found.length > limit && page.at(-1)?.id) || null };
  },
});

export const tableReads = [rows];
