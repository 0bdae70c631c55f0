import { setImmediate as nextTurn } from "node:timers/promises";
import { type Draft, publishTable } from "../../domain/artifact/publish.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import { Refusal, refuse } from "../../domain/errors.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { jsonBytes } from "../../domain/settings.ts";
import type { Column } from "../../domain/table/column.ts";
import { uniqueness } from "../../domain/table/draft.ts";
import { ImportFinished } from "../../domain/table/events.ts";
import { allRows } from "../../readmodels/table/export.ts";
import type { Deciding, Working } from "../operation.ts";
import { abandonImport, beginImport, importRows, openImport } from "./import-steps.ts";

/** Every other write waits for the commit in progress, so a chunk is kept to some tens of milliseconds. */
const CHUNK_ROWS = 500;
const CHUNK_BYTES = 512 * 1024;

/** A table that is ready to be published. A command makes one in `prepare`. */
export interface Filled {
  columns: Column[];
  strict: boolean;
  /** The import that holds its rows, if it has any. */
  importId?: string;
  /** Its rows were not stored, because the command was going to be refused. */
  skipped?: true;
}

export interface SizedRow {
  data: JsonObject;
  bytes: number;
}

/**
 * Runs `fill`, unless the draft would be refused as things stand. The refusal itself is left to the decision, which
 * records the attempt, and knows a retry whose own table has taken the alias.
 */
export async function fillUnlessRefused(
  draft: () => Promise<Draft>,
  fill: () => Promise<Filled>,
): Promise<Filled> {
  const empty = { columns: [], strict: false };
  try {
    publishTable({ ...(await draft()), ...empty }, { randomId: () => "" });
  } catch (error) {
    if (error instanceof Refusal) return { ...empty, skipped: true };
    throw error;
  }
  return fill();
}

/** Stores rows that fit `table`, out of sight and in bounded commits. If it fails, they are erased. */
export async function fillTable(
  { columns, strict }: Filled,
  pages: AsyncIterable<SizedRow[]>,
  scope: Working,
): Promise<Filled> {
  const filled: Filled = { columns, strict };
  // Two chunks are under way, so that one is decided while the other is stored. The writer keeps their order.
  const underWay: Promise<unknown>[] = [];
  try {
    for await (const { rows, bytes } of chunksOf(pages)) {
      filled.importId ??= await scope.perform(beginImport, { columns });
      if (underWay.length === 2) await underWay.shift();
      const storing = scope.perform(importRows, { tableId: filled.importId, rows }, { bytes });
      // Its failure is met when its turn comes to be awaited.
      storing.catch(() => {});
      underWay.push(storing);
      await nextTurn();
    }
    await Promise.all(underWay);
    return filled;
  } catch (error) {
    await Promise.allSettled(underWay);
    // What cannot be erased now is left to the chore, and must not hide why the import failed.
    await discardFilled(filled, scope).catch(() => {});
    throw error;
  }
}

async function* chunksOf(pages: AsyncIterable<SizedRow[]>) {
  let chunk = { rows: [] as JsonObject[], bytes: 0 };
  for await (const page of pages) {
    for (const { data, bytes } of page) {
      chunk.bytes += bytes;
      if (chunk.rows.push(data) < CHUNK_ROWS && chunk.bytes < CHUNK_BYTES) continue;
      yield chunk;
      chunk = { rows: [], bytes: 0 };
    }
  }
  if (chunk.rows.length > 0) yield chunk;
}

/** A copy of a table's columns and live rows, for a fork. */
export function copyTable(source: Artifact, scope: Working): Promise<Filled> {
  const isNew = uniqueness(source.columns);
  async function* pages() {
    for await (const page of allRows(scope.world, source)) {
      // The copy is no snapshot, so a value that moves to a later row meanwhile is met twice.
      if (!page.every(({ data }) => isNew(data)))
        throw refuse(
          "SOURCE_CHANGED",
          "A unique value moved to another row while the table was being copied.",
        );
      yield page.map(({ data }) => ({ data, bytes: jsonBytes(data) }));
    }
  }
  return fillTable(source, pages(), scope);
}

/** For a command's `decide`: the events that publish the table, with all of its rows at once. */
export async function publishFilled(
  draft: Draft,
  { columns, strict, importId, skipped }: Filled,
  { world, mint }: Deciding,
): Promise<ReturnType<typeof publishTable>> {
  const published = publishTable(
    { ...draft, columns, strict },
    importId ? { randomId: () => importId } : mint,
  );
  if (skipped)
    throw refuse("IMPORT_SKIPPED", "No rows were stored, because of a refusal that no longer holds.");
  if (!importId) return published;
  const { rowCount } = await openImport(world, importId);
  return { ...published, events: [...published.events, ImportFinished.of({ tableId: importId, rowCount })] };
}

/** For a command's `discard`. */
export async function discardFilled({ importId }: Filled, { perform }: Working): Promise<void> {
  if (importId) await perform(abandonImport, { tableId: importId });
}
