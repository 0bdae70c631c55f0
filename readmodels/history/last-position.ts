import sql from "sql-template-tag";
import type { Db } from "../scope.ts";

/** The end of the log as the database has it, which may be beyond this node's head. */
export async function lastPosition(db: Db): Promise<number> {
  const [last] = await db.query<{ position: number | null }>(
    sql`select max(position) as position from attempts`,
  );
  return last?.position ?? 0;
}
