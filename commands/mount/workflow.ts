import { columnsOf, type WorkflowTable } from "../../domain/agent/manifest.ts";
import { publishTable } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { NewEvent } from "../../domain/event.ts";
import { WorkflowTableMade } from "../../domain/mount/events.ts";
import { keptInCommon } from "../../domain/mount/keeping.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { idIn } from "../../domain/mount/state.ts";
import { declaredTables, workflowAlias } from "../../domain/mount/workflow.ts";
import type { Grid } from "../../domain/table/draft.ts";
import { redefine } from "../../domain/table/redefine.ts";
import { noSuchTable } from "../../readmodels/mount/table-lookup.ts";
import { referred } from "../../readmodels/scope.ts";
import type { Deciding } from "../operation.ts";
import { type Appending, appendRows } from "../table/write-rows.ts";

/** The manifest's declaration of a workflow table, whether or not the mount has the table yet. */
export const workflowTableOf = (mount: HeldMount, slug: string) =>
  declaredTables(mount).find((declared) => declared.slug === slug);

/** The events that give a mount every workflow table that its agent declares now. */
export async function materializeWorkflowTables(mount: HeldMount, scope: Deciding): Promise<NewEvent[]> {
  // One query brings them all into the cache, so that a load does not ask once for each.
  await scope.world.all(Artifact, Object.values(mount.workflowTables));
  const ready = await Promise.all(declaredTables(mount).map((declared) => readied(mount, declared, scope)));
  return ready.flatMap(({ events }) => events);
}

/**
 * The decision to add rows to a workflow table, which is first made or brought up to its declaration if need be.
 * It checks nobody's rights. Call it once for a table in one decision.
 */
export async function appendToWorkflowTable(
  mount: HeldMount,
  slug: string,
  appending: Appending,
  scope: Deciding,
) {
  const declared = workflowTableOf(mount, slug);
  if (!declared) throw noSuchTable(slug);
  const { table, events } = await readied(mount, declared, scope);
  const appended = await appendRows(table, appending, scope);
  return { ...appended, tableId: table.id, events: [...events, ...appended.events] };
}

async function readied(
  mount: HeldMount,
  declared: WorkflowTable,
  { world, mint }: Deciding,
): Promise<{ table: Grid; events: NewEvent[] }> {
  const { slug } = declared;
  const schema = columnsOf(declared);
  const tableId = idIn(mount.workflowTables, slug);
  if (tableId) {
    const current = await referred(world, Artifact, tableId);
    const { columns, events } = redefine(current, schema);
    return { table: { ...current, columns }, events };
  }
  const keeping = keptInCommon(mount);
  const wanted = workflowAlias(declared, mount);
  const taken = wanted && (await world.one(Artifact, { ownerId: keeping.ownerId, alias: wanted }));
  const shape = { columns: schema, strict: true };
  const { artifactId: id, events } = publishTable(
    { ...keeping, ...shape, title: slug, alias: taken ? undefined : wanted },
    mint,
  );
  const made = WorkflowTableMade.of({ mountId: mount.id, slug, tableId: id });
  return { table: { id, ...shape, lastRow: 0 }, events: [...events, made] };
}
