import type { Memory } from "../../domain/memory/state.ts";
import { table } from "../table.ts";

export const memories = table<Memory>("memories", {
  columns: {
    id: "text",
    partition: "text",
    kind: "text",
    slug: "text",
    scope: "text",
    attachedTo: "text",
    artifactId: "uuid",
  },
  key: ["id"],
  indexes: ["(attached_to)"],
});
