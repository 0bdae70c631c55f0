import sql from "sql-template-tag";
import Type from "typebox";
import { isTable, mayEdit } from "../../domain/artifact/guards.ts";
import { isNotWorkflowTable } from "../../domain/mount/workflow.ts";
import { ExpectedRevision } from "../../domain/revision.ts";
import { Count, Fields, JsonObject, Uuid } from "../../domain/schema.ts";
import { assertWithin } from "../../domain/settings.ts";
import { RowDeleted } from "../../domain/table/events.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { appendedToSubject } from "../../readmodels/mount/table-lookup.ts";
import { noSuchRow } from "../../readmodels/table/lookup.ts";
import { RowView } from "../../readmodels/table/view.ts";
import { write } from "../operation.ts";
import { appendRows, updateRow } from "./write-rows.ts";

export const append = write({
  name: "table.append",
  summary: "Add rows to a table, or update those with the same unique value: all or none.",
  routes: ["POST /v0/artifacts/:artifact/rows"],
  access: "account",
  bulky: true,
  input: Fields({
    artifact: ArtifactReference,
    rows: Type.Array(JsonObject, { minItems: 1 }),
    upsertOn: Type.Optional(Type.String({ description: "A unique column." })),
  }),
  output: Type.Array(RowView),
  on: { artifact: appendedToSubject },
  guards: [mayEdit, isTable, isNotWorkflowTable],
  decide: ({ input, subject: table }, scope) => appendRows(table, input, scope),
});

export const update = write({
  name: "table.update",
  summary: "Set some of a row's cells, and keep the others.",
  routes: ["PUT /v0/artifacts/:artifact/rows/:row"],
  access: "account",
  input: Fields({
    artifact: ArtifactReference,
    row: Uuid,
    data: JsonObject,
    expectedRevision: ExpectedRevision,
  }),
  output: RowView,
  on: { artifact: artifactSubject },
  guards: [mayEdit, isTable],
  decide: ({ input, subject: table }, scope) => updateRow(table, input, scope),
});

export const remove = write({
  name: "table.delete",
  summary: "Take rows out of a table, all or none. Their content stays in the vault.",
  routes: ["DELETE /v0/artifacts/:artifact/rows"],
  access: "account",
  input: Fields({ artifact: ArtifactReference, row_ids: Type.Array(Uuid, { minItems: 1 }) }),
  output: Type.Object({ deleted: Count }),
  on: { artifact: artifactSubject },
  guards: [mayEdit, isTable],
  prepare: ({ row_ids }, { settings }) =>
    assertWithin(settings.limits, "rowsPerAppend", row_ids.length, "row_ids"),
  async decide({ input, subject: table }, { world }) {
    const found = await world.query<{ id: string; tableId: string; deleted: boolean }>(
      sql`select id, table_id as "tableId", deleted from table_rows where id = any(${input.row_ids})`,
    );
    const own = new Set(found.filter((row) => row.tableId === table.id).map((row) => row.id));
    const stranger = input.row_ids.find((id) => !own.has(id));
    if (stranger) throw noSuchRow(stranger);
    const live = found.filter((row) => !row.deleted);
    return {
      events: live.map((row) => RowDeleted.of({ tableId: table.id, rowId: row.id })),
      answer: () => ({ deleted: live.length }),
    };
  },
});
