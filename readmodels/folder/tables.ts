import type { Folder } from "../../domain/folder/state.ts";
import { table } from "../table.ts";

export const folders = table<Folder>("folders", {
  columns: {
    id: "uuid",
    accountId: "text",
    teamId: "uuid",
    slug: "text",
    kind: "text",
    createdBy: "text",
    createdAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(account_id, slug) where account_id is not null", "(team_id, slug) where team_id is not null"],
});
