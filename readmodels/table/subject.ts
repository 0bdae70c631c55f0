import type { Artifact } from "../../domain/artifact/state.ts";
import { Row } from "../../domain/table/state.ts";
import { artifactSubject } from "../artifact/subject.ts";
import type { Subject } from "../subject.ts";

/** A row, deleted or not, is seen by whoever sees its table. */
export const rowSubject: Subject<{ row: Row; table: Artifact }> = {
  kind: "row",
  async find(id, scope) {
    const row = await scope.world.get(Row, id.toLowerCase());
    const table = row && (await artifactSubject.find(row.tableId, scope));
    return table && { row, table };
  },
  id: ({ row }) => row.id,
};
