import Type from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { coerced } from "../../domain/mount/table-query.ts";
import { ExpectedRevision } from "../../domain/revision.ts";
import { Fields, JsonObject, Uuid } from "../../domain/schema.ts";
import { mountSubject } from "../../readmodels/mount/subject.ts";
import { canEditRows, mountTableFields, tableNamed } from "../../readmodels/mount/table-lookup.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { RowView } from "../../readmodels/table/view.ts";
import { type Deciding, write } from "../operation.ts";
import { appendRows, type Updating, updateRow } from "../table/write-rows.ts";
import { appendToWorkflowTable, workflowTableOf } from "./workflow.ts";

/** Mounting an agent lets its sessions add to its shared memory, but gives no right to edit what is there. */
async function editableTable(mount: HeldMount, slug: string, scope: Scope) {
  const table = await tableNamed(mount, slug, scope);
  if (await canEditRows(table, scope)) return table;
  throw refuse("FORBIDDEN", `Only the owner of ${mount.agentSlug} may edit its shared memory.`);
}

export async function patchInMount(mount: HeldMount, slug: string, change: Updating, scope: Deciding) {
  if (Object.keys(change.data).length === 0) throw invalid("data", "must have a cell to set");
  const table = await editableTable(mount, slug, scope);
  return updateRow(table, { ...change, data: coerced(change.data, table.columns) }, scope);
}

export const appendInMount = async (mount: HeldMount, slug: string, rows: JsonObject[], scope: Deciding) =>
  workflowTableOf(mount, slug)
    ? appendToWorkflowTable(mount, slug, { rows }, scope)
    : appendRows(await editableTable(mount, slug, scope), { rows }, scope);

export const patchRow = write({
  name: "agent.table-patch",
  summary: "Set some cells of a row in a mount's table. Text is read as its column's type.",
  routes: ["PATCH /v0/operator/mounts/:mount/tables/:table/rows/:row"],
  access: "account",
  input: Fields({ ...mountTableFields, row: Uuid, data: JsonObject, expectedRevision: ExpectedRevision }),
  output: RowView,
  on: { mount: mountSubject },
  decide: ({ input, subject: mount }, scope) => patchInMount(mount, input.table, input, scope),
});

export const appendToTable = write({
  name: "agent.table-append",
  summary: "Add rows to a mount's table, a workflow table too: all or none.",
  routes: ["POST /v0/operator/mounts/:mount/tables/:table/rows"],
  access: "account",
  bulky: true,
  input: Fields({ ...mountTableFields, rows: Type.Array(JsonObject, { minItems: 1 }) }),
  output: Type.Array(RowView),
  on: { mount: mountSubject },
  decide: ({ input, subject: mount }, scope) => appendInMount(mount, input.table, input.rows, scope),
});
