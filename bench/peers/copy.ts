import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { raw } from "sql-template-tag";
import { v7 } from "uuid";
import { openPostgres } from "../../src/db/database.ts";
import { embeddedDirectory, openEmbedded } from "../../src/db/embedded/open.ts";
import { newStore } from "../../test/support/store.ts";
import { timed } from "../support/compare.ts";
import type { StoreKind } from "../support/servers.ts";

/** How long the database takes to load rows from a file that is ready, into a table with two indexes. */
export async function copyInto(kind: StoreKind, rows: object[]): Promise<{ ms: number }> {
  const { RIPLOG_DATABASE_URL: url, RIPLOG_DATA_DIR: dataDir = "" } = await newStore(kind);
  const db = url ? openPostgres(url) : await openEmbedded(dataDir, console);
  const tableId = v7();
  // PGlite sees only its own directory.
  const name = `${tableId}.tsv`;
  const file = join(url ? tmpdir() : embeddedDirectory(dataDir), name);
  writeFileSync(file, rows.map((row, at) => `${v7()}\t${tableId}\t${at}\t${JSON.stringify(row)}\n`).join(""));
  try {
    await db.query(
      raw("create table public.copied (id uuid primary key, table_id uuid, sequence bigint, data jsonb)"),
    );
    await db.query(raw("create index on public.copied (table_id, sequence)"));
    const took = await timed(() => db.query(raw(`copy public.copied from '${url ? file : name}'`)));
    assert.deepEqual(await db.query(raw("select count(*) from public.copied")), [{ count: rows.length }]);
    return took;
  } finally {
    rmSync(file);
    await db.close();
  }
}
