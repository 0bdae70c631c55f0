import Type, { type Static, type TSchema } from "typebox";
import type { MemoryTable } from "../../domain/agent/manifest.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { Layer } from "../../domain/memory/layers.ts";
import { Memory, memoryId } from "../../domain/memory/state.ts";
import { Count, Nullable, Uuid } from "../../domain/schema.ts";
import { Column } from "../../domain/table/column.ts";
import { referred, type World } from "../scope.ts";

/** The tables that the agent's manifest declares in a layer, each with its artifact once that has been made. */
export function tablesIn(world: World, layer: Layer, { manifest }: Pick<Agent, "manifest">) {
  const declaredHere = (manifest.memoryTables ?? []).filter((table) => table.scope === layer.scope);
  return Promise.all(
    declaredHere.map(async (declared) => ({ declared, table: await tableIn(world, layer, declared) })),
  );
}

export async function tableIn(world: World, { partition }: Layer, { slug }: MemoryTable) {
  const memory = await world.get(Memory, memoryId({ partition, slug }));
  return memory && referred(world, Artifact, memory.artifactId);
}

export const MemoryTableView = Type.Object({
  slug: Type.String(),
  artifactId: Uuid,
  schema: Type.Array(Column),
  rowCount: Count,
});

export async function layerView(world: World, layer: Layer, agent: Agent) {
  const tables = (await tablesIn(world, layer, agent)).flatMap(
    ({ declared, table }): Static<typeof MemoryTableView>[] =>
      table
        ? [{ slug: declared.slug, artifactId: table.id, schema: table.columns, rowCount: table.rowCount }]
        : [],
  );
  return { tables, memoryArtifacts: [] };
}

export const Layers = <Table extends TSchema>(table: Table) => {
  const layer = Type.Object({ tables: Type.Array(table), memoryArtifacts: Type.Array(Type.Unknown()) });
  return Type.Object({ shared: layer, team: Nullable(layer), private: layer });
};
