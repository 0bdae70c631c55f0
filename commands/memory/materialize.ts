import type { Agent } from "../../domain/agent/state.ts";
import type { NewEvent } from "../../domain/event.ts";
import { type Layer, materialize } from "../../domain/memory/layers.ts";
import { tablesIn } from "../../readmodels/memory/layers.ts";
import type { Deciding } from "../operation.ts";

/** The events that give a layer every table that the manifest declares for it. */
export async function materializeLayer(
  layer: Layer,
  agent: Pick<Agent, "manifest">,
  { world, mint }: Deciding,
): Promise<NewEvent[]> {
  const tables = await tablesIn(world, layer, agent);
  return tables.flatMap(({ declared, table }) => materialize(layer, declared, table, mint));
}
