import type { Theme } from "../../domain/theme/state.ts";
import { table } from "../table.ts";

export const themes = table<Theme>("themes", {
  columns: {
    id: "uuid",
    mountId: "uuid",
    partition: "text",
    slug: "text",
    artifactId: "uuid",
    pinnedBy: "json",
    createdAt: "timestamptz",
    archivedAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(partition, slug)", "(partition, archived_at)", "(mount_id)"],
});
