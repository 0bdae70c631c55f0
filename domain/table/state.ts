import { type Authorship, authoredBy, editedBy } from "../authorship.ts";
import { entity } from "../entity.ts";
import type { Origin } from "../event.ts";
import type { JsonObject } from "../schema.ts";
import type { Column } from "./column.ts";
import {
  ImportAbandoned,
  ImportBegan,
  ImportFinished,
  RowAppended,
  RowDeleted,
  RowImported,
  RowRedacted,
  RowRestored,
  RowUpdated,
} from "./events.ts";
import { instantsIn } from "./value.ts";

export interface Row extends Authorship {
  id: string;
  tableId: string;
  /** The row's place in its table. Unlike a time, it is never shared with another row. */
  sequence: number;
  data: JsonObject;
  /** The dates in `data`, in milliseconds. SQL could neither read them without failing nor index them. */
  instants: Record<string, number> | null;
  /** A deleted row keeps its place, so that it can still be a cursor, and be redacted. */
  deleted: boolean;
  redacted: boolean;
  revision: number;
  createdAt: string;
  updatedAt: string;
}

const newRow = (
  { tableId, sequence, data = {} }: { tableId: string; sequence: number; data?: JsonObject },
  origin: Origin,
) => ({
  tableId,
  sequence,
  data,
  instants: instantsIn(data),
  deleted: false,
  redacted: false,
  revision: 1,
  ...authoredBy(origin),
  createdAt: origin.occurredAt,
  updatedAt: origin.occurredAt,
});

export const Row = entity<Row>("row", {
  evolve: (on) => [
    on.create(RowAppended, "rowId", newRow),
    on.create(RowImported, "rowId", newRow),
    on.change(RowUpdated, "rowId", (row, { data = {} }, origin) => ({
      ...editedBy(row, origin),
      data,
      instants: instantsIn(data),
      revision: row.revision + 1,
      updatedAt: origin.occurredAt,
    })),
    on.change(RowDeleted, "rowId", (row) => ({ deleted: true, revision: row.revision + 1 })),
    on.change(RowRestored, "rowId", (row, { data = {}, editedBy, byPerson }, { occurredAt }) => ({
      data,
      instants: instantsIn(data),
      deleted: false,
      editedBy,
      byPerson,
      revision: row.revision + 1,
      updatedAt: occurredAt,
    })),
    on.change(RowRedacted, "rowId", () => ({ data: {}, instants: null, redacted: true })),
  ],
});

/** A table that is being filled, and that nobody can see until it is published under the same id. */
export interface Import {
  id: string;
  ownerId: string;
  columns: Column[];
  rowCount: number;
  updatedAt: string;
}

/** It is of the kind that it will become, so that the audit and erasure know its rows as the table's. */
export const Import = entity<Import>("artifact", {
  owner: (begun) => begun.ownerId,
  evolve: (on) => [
    on.create(ImportBegan, "tableId", ({ ownerId, columns }, { occurredAt }) => ({
      ownerId,
      columns,
      rowCount: 0,
      updatedAt: occurredAt,
    })),
    on.change(RowImported, "tableId", (_, { sequence }, { occurredAt }) => ({
      rowCount: sequence,
      updatedAt: occurredAt,
    })),
    on.change(ImportFinished, "tableId", () => null),
    on.change(ImportAbandoned, "tableId", () => null),
  ],
});
