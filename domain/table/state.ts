import { entity } from "../entity.ts";
import type { JsonObject } from "../schema.ts";
import { RowAppended } from "./events.ts";

export interface Row {
  id: string;
  tableId: string;
  /** The row's place in its table. Unlike a time, it is never shared with another row. */
  sequence: number;
  data: JsonObject;
  revision: number;
  createdBy: string | null;
  createdAt: string;
  updatedAt: string;
}

export const Row = entity<Row>("row", {
  evolve: (on) => [
    on.create(RowAppended, "rowId", ({ tableId, sequence, data = {} }, origin) => ({
      tableId,
      sequence,
      data,
      revision: 1,
      createdBy: origin.accountId,
      createdAt: origin.occurredAt,
      updatedAt: origin.occurredAt,
    })),
  ],
});
