import type { DeclaredTool } from "../../domain/agent/manifest.ts";
import { type NewVersion, publishVersion } from "../../domain/artifact/publish.ts";
import type { NewEvent } from "../../domain/event.ts";
import type { Mint } from "../../domain/mint.ts";
import { keptInCommon } from "../../domain/mount/keeping.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { fitted, tableOf } from "../../domain/tool/cells.ts";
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

/** Makes a private artifact of the mount. */
export const keepFile = (
  mount: HeldMount,
  { title, held }: { title: string; held: NewVersion },
  mint: Mint,
) => publishVersion({ ...keptInCommon(mount), title }, held, mint);
