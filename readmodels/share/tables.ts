import type { RevokedLink } from "../../domain/share/state.ts";
import { table } from "../table.ts";

export const revokedLinks = table<RevokedLink>("revoked_links", {
  columns: { id: "text", revokedAt: "timestamptz" },
  key: ["id"],
});
