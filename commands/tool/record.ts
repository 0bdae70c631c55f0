import type { DeclaredTool } from "../../domain/agent/manifest.ts";
import { type NewVersion, publishVersion } from "../../domain/artifact/publish.ts";
import type { NewEvent } from "../../domain/event.ts";
import type { Mint } from "../../domain/mint.ts";
import { keptInCommon } from "../../domain/mount/keeping.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { slotsIn } from "../../domain/table/draft.ts";
import { JOINT } from "../../domain/table/value.ts";
import { fitted, tableOf } from "../../domain/tool/cells.ts";
import { workflowTable } from "../../readmodels/mount/table-lookup.ts";
import type { World } from "../../readmodels/scope.ts";
import { holdersOf } from "../../readmodels/table/lookup.ts";
import { appendToWorkflowTable, workflowTableOf } from "../mount/workflow.ts";
import type { Deciding } from "../operation.ts";

interface Recording {
  mount: HeldMount;
  tool: DeclaredTool;
}

/** The declaration of the workflow table that a tool writes to, if it has one. */
export function outputOf({ mount, tool }: Recording) {
  const slug = tableOf(tool);
  return slug === undefined ? undefined : workflowTableOf(mount, slug);
}

/** Adds the row that tells of one piece of a tool's work. */
export async function recordRow(
  bound: Recording,
  cells: JsonObject,
  scope: Deciding,
): Promise<{ events: NewEvent[]; tableId?: string; rowId?: string }> {
  const output = outputOf(bound);
  if (!output) return { events: [] };
  const row = fitted({ tool: bound.tool.bind, created_at: scope.now, ...cells }, output.schema);
  const appending = { rows: [row], pathOf: () => [output.slug] };
  const { events, tableId, rowIds } = await appendToWorkflowTable(bound.mount, output.slug, appending, scope);
  return { events, tableId, rowId: rowIds[0] };
}

/** For what has happened and must be recorded: its cells, less those that another row holds as its unique values. */
export async function withoutTaken(bound: Recording, cells: JsonObject, world: World): Promise<JsonObject> {
  const output = outputOf(bound);
  const table = output && (await workflowTable(bound.mount, output.slug, world));
  if (!table) return cells;
  const { columns } = table;
  const row = fitted(cells, columns);
  const held = (await holdersOf(world, table, [row])).flatMap(({ data }) => slotsIn(columns, data));
  const taken = slotsIn(columns, row)
    .filter(({ slot }) => held.some((each) => each.slot === slot))
    .flatMap(({ column }) =>
      column.startsWith(JOINT) ? columns.flatMap(({ name, inKey }) => (inKey ? name : [])) : column,
    );
  return { ...cells, ...Object.fromEntries(taken.map((name) => [name, undefined])) };
}

/** Makes a private artifact of the mount. */
export const keepFile = (
  mount: HeldMount,
  { held, ...named }: { title: string; metadata?: JsonObject; held: NewVersion },
  mint: Mint,
) => publishVersion({ ...keptInCommon(mount), ...named }, held, mint);
