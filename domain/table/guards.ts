import type { Artifact } from "../artifact/state.ts";
import type { Guard } from "../guard.ts";
import type { Row } from "./state.ts";

export const mayRedactRow: Guard<{ row: Row; table: Artifact }> = {
  code: "FORBIDDEN",
  holds: "The account added the row, or owns its table.",
  blocks: ({ row, table }, { caller }) =>
    caller.accountId !== row.createdBy &&
    caller.accountId !== table.ownerId &&
    "Only the row's author or the table's owner may redact it.",
};
