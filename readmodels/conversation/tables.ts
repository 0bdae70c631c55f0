import type { Instructions } from "../../domain/conversation/state.ts";
import { table } from "../table.ts";

export const instructions = table<Instructions>("instructions", {
  columns: {
    id: "text",
    accountId: "text",
    mountId: "uuid",
    text: "text",
    revision: "integer",
    authorId: "text",
    updatedAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(mount_id)"],
});
