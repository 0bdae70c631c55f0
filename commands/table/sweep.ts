import sql from "sql-template-tag";
import { ImportBegan } from "../../domain/table/events.ts";
import { later } from "../../domain/time.ts";
import type { Chore } from "../chore.ts";
import { abandonImport } from "./import-steps.ts";

/** A live import commits many times a second, on this node or on another. */
const STALLED_MS = 60_000;

/** Erases the imports that a crash cut short. */
export const sweepImports: Chore = {
  name: "sweep-imports",
  wokenBy: [ImportBegan],
  async run({ world, now, perform }) {
    const idleSince = later(now, -STALLED_MS);
    const open = await world.query<{ id: string; updatedAt: string }>(
      sql`select id, updated_at as "updatedAt" from table_imports order by updated_at`,
    );
    for (const { id, updatedAt } of open) {
      if (updatedAt <= idleSince) await perform(abandonImport, { tableId: id, idleSince });
    }
    return open[0] && later(open[0].updatedAt, STALLED_MS);
  },
};
