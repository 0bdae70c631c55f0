import { assertRevision } from "../../domain/revision.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { assertWithin } from "../../domain/settings.ts";
import type { Path } from "../../domain/table/column.ts";
import { type Grid, RowsDraft } from "../../domain/table/draft.ts";
import { Row } from "../../domain/table/state.ts";
import { referred } from "../../readmodels/scope.ts";
import { holdersOf, liveRow } from "../../readmodels/table/lookup.ts";
import { rowView } from "../../readmodels/table/view.ts";
import type { Deciding } from "../operation.ts";

export interface Appending {
  rows: JsonObject[];
  upsertOn?: string;
  /** Where a row stood in the caller's input, if not in `rows`. */
  pathOf?(index: number): Path;
}

/** The decision to add rows, or update those that `upsertOn` finds. The caller's right to is checked before. */
export async function appendRows(
  table: Grid,
  { rows, upsertOn, pathOf = (index) => ["rows", index] }: Appending,
  scope: Deciding,
) {
  assertWithin(scope.settings.limits, "rowsPerAppend", rows.length, "rows");
  const draft = await draftFor(table, rows, scope);
  const rowIds = rows.map((data, index) =>
    upsertOn === undefined ? draft.append(data, pathOf(index)) : draft.upsert(upsertOn, data, pathOf(index)),
  );
  return { rowIds, events: draft.events, answer: () => Promise.all(rowIds.map((id) => viewOf(id, scope))) };
}

export interface Updating {
  row: string;
  data: JsonObject;
  expectedRevision?: number;
  path?: Path;
}

/** The decision to merge `data` into a row. */
export async function updateRow(
  table: Grid,
  { row: id, data, expectedRevision, path = ["data"] }: Updating,
  scope: Deciding,
) {
  const row = await liveRow(scope.world, table, id);
  assertRevision(row, expectedRevision);
  const draft = await draftFor(table, [{ ...row.data, ...data }], scope);
  draft.update(row, data, path);
  return { events: draft.events, answer: () => viewOf(id, scope) };
}

const draftFor = async (table: Grid, written: JsonObject[], { world, settings, mint }: Deciding) =>
  new RowsDraft(table, await holdersOf(world, table, written), { limits: settings.limits, mint });

const viewOf = async (id: string, { world }: Deciding) => rowView(await referred(world, Row, id));
