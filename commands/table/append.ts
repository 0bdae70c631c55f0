import Type from "typebox";
import { isTable, mayEdit } from "../../domain/artifact/guards.ts";
import { Fields, JsonObject } from "../../domain/schema.ts";
import { assertWithin } from "../../domain/settings.ts";
import { appendRows } from "../../domain/table/append.ts";
import { Row } from "../../domain/table/state.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { referred } from "../../readmodels/scope.ts";
import { RowView, rowView } from "../../readmodels/table/view.ts";
import { write } from "../operation.ts";

export const append = write({
  name: "table.append",
  summary: "Add rows to a table, all or none.",
  routes: ["POST /v0/artifacts/:artifact/rows"],
  access: "account",
  bulky: true,
  input: Fields({ artifact: ArtifactReference, rows: Type.Array(JsonObject, { minItems: 1 }) }),
  output: Type.Array(RowView),
  on: { artifact: artifactSubject },
  guards: [mayEdit, isTable],
  prepare: ({ rows }, { settings }) => assertWithin(settings.limits, "rowsPerAppend", rows.length, "rows"),
  decide({ input, subject: table }, { world, settings: { limits }, mint }) {
    const { rowIds, events } = appendRows(table, input.rows, {
      limits,
      mint,
      pathOf: (index) => ["rows", index],
    });
    return {
      events,
      answer: () => Promise.all(rowIds.map(async (id) => rowView(await referred(world, Row, id)))),
    };
  },
});
