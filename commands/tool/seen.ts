import sql from "sql-template-tag";
import type { DeclaredTool } from "../../domain/agent/manifest.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { tableOf } from "../../domain/tool/cells.ts";
import type { Db, Secrets } from "../../readmodels/scope.ts";

/** An item is taken in once for each table, whichever tool brings it. Keyed, so that the log gives no item away. */
export const itemFingerprint = (
  { mount, tool }: { mount: Mount; tool: DeclaredTool },
  identity: unknown,
  secrets: Secrets,
) => secrets.fingerprint(JSON.stringify([mount.id, tableOf(tool) ?? tool.bind, identity]));

export async function seenAmong(fingerprints: string[], db: Db): Promise<Set<string>> {
  const seen = await db.query<{ id: string }>(sql`select id from seen_items where id = any(${fingerprints})`);
  return new Set(seen.map(({ id }) => id));
}
