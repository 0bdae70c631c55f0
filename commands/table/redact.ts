import Type from "typebox";
import { Fields, Line, Uuid } from "../../domain/schema.ts";
import { RowDeleted, RowRedacted } from "../../domain/table/events.ts";
import { mayRedactRow } from "../../domain/table/guards.ts";
import { oneLine } from "../../domain/text.ts";
import { rowSubject } from "../../readmodels/table/subject.ts";
import { write } from "../operation.ts";

export const redact = write({
  name: "row.redact",
  summary: "Take a row out of its table, and erase for good every value that it has had.",
  routes: ["POST /v0/rows/:id/redact"],
  access: "account",
  input: Fields({ id: Uuid, reason: Line(500) }),
  output: Type.Object({ id: Uuid, redacted: Type.Literal(true) }),
  on: { id: rowSubject },
  guards: [mayRedactRow],
  explains: ["row"],
  decide({ input, subject: { row } }) {
    const named = { tableId: row.tableId, rowId: row.id };
    const redacted = RowRedacted.of({ ...named, reason: oneLine("reason", input.reason) });
    return {
      events: row.deleted ? [redacted] : [RowDeleted.of(named), redacted],
      answer: () => ({ id: row.id, redacted: true as const }),
    };
  },
});
