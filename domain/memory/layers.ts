import { columnsOf, type MemoryScope, type MemoryTable } from "../agent/manifest.ts";
import { publishTable } from "../artifact/publish.ts";
import type { Artifact } from "../artifact/state.ts";
import type { NewEvent } from "../event.ts";
import type { Mint } from "../mint.ts";
import { redeclared } from "../table/column.ts";
import { TableDefined } from "../table/events.ts";
import { MemoryMade } from "./events.ts";

/** One of the layers of memory, which are kept strictly apart. */
export interface Layer {
  scope: MemoryScope;
  partition: string;
  ownerId: string;
  attachedTo: string;
}

export const sharedLayer = (agent: { id: string; ownerId: string }): Layer => ({
  scope: "shared",
  partition: `agent:${agent.id}`,
  ownerId: agent.ownerId,
  attachedTo: `agent:${agent.id}`,
});

export const privateLayer = (mountId: string, accountId: string): Layer => ({
  scope: "operator-private",
  partition: `mount:${mountId}/${accountId}`,
  ownerId: accountId,
  attachedTo: `mount:${mountId}`,
});

/** Makes the table that a manifest declares, or brings the `current` one up to its declaration. */
export function materialize(
  layer: Layer,
  declared: MemoryTable,
  current: Artifact | undefined,
  mint: Mint,
): NewEvent[] {
  const { slug } = declared;
  const schema = columnsOf(declared);
  if (current) {
    const columns = redeclared(current, schema);
    const same = JSON.stringify(columns) === JSON.stringify(current.columns);
    return same ? [] : [TableDefined.of({ tableId: current.id, columns, strict: true })];
  }
  const { scope, partition, ownerId, attachedTo } = layer;
  const { artifactId, events } = publishTable(
    { ownerId, attachedTo, title: slug, visibility: "private", columns: schema, strict: true },
    mint,
  );
  return [...events, MemoryMade.of({ partition, slug, scope, artifactId })];
}
