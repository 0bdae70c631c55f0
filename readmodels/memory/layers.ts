import Type, { type Static } from "typebox";
import type { Manifest, MemoryArtifact, MemoryTable } from "../../domain/agent/manifest.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { Layer } from "../../domain/memory/layers.ts";
import { maxBytesOf } from "../../domain/memory/size.ts";
import { Memory, memoryId } from "../../domain/memory/state.ts";
import { Count, Nullable, Uuid } from "../../domain/schema.ts";
import { Column } from "../../domain/table/column.ts";
import type { World } from "../scope.ts";

interface Declaring {
  manifest: Pick<Manifest, "memoryTables" | "memoryArtifacts">;
}

/** All that the manifest declares in a layer, each with its artifact once that is made. It takes two lookups. */
export async function memoryIn(world: World, { scope, partition }: Layer, { manifest }: Declaring) {
  const tables = (manifest.memoryTables ?? []).filter((each) => each.scope === scope);
  const texts = (manifest.memoryArtifacts ?? []).filter((each) => each.scope === scope);
  const tableId = ({ slug }: MemoryTable) => memoryId({ partition, kind: "table", slug });
  const textId = ({ logicalAlias: slug }: MemoryArtifact) => memoryId({ partition, kind: "artifact", slug });

  const made = await world.all(Memory, [...tables.map(tableId), ...texts.map(textId)]);
  const artifacts = await world.all(
    Artifact,
    [...made.values()].map(({ artifactId }) => artifactId),
  );
  const holding = (id: string) => artifacts.get(made.get(id)?.artifactId ?? "");
  return {
    tables: tables.map((declared) => ({ declared, table: holding(tableId(declared)) })),
    texts: texts.map((declared) => ({ declared, artifact: holding(textId(declared)) })),
  };
}

export const tablesIn = async (world: World, layer: Layer, agent: Declaring) =>
  (await memoryIn(world, layer, agent)).tables;

export const tableIn = async (world: World, layer: Layer, declared: MemoryTable) =>
  (await tablesIn(world, layer, { manifest: { memoryTables: [declared] } }))[0]?.table;

export const textIn = async (world: World, layer: Layer, declared: MemoryArtifact) =>
  (await memoryIn(world, layer, { manifest: { memoryArtifacts: [declared] } })).texts[0]?.artifact;

export const MemoryTableView = Type.Object({
  slug: Type.String(),
  artifactId: Uuid,
  schema: Type.Array(Column),
  rowCount: Count,
});

export const MemoryArtifactView = Type.Object({
  logicalAlias: Type.String(),
  artifactId: Uuid,
  purpose: Nullable(Type.String()),
  revision: Count,
  maxBytes: Count,
});

export async function layerView(world: World, layer: Layer, agent: Declaring) {
  const { tables, texts } = await memoryIn(world, layer, agent);
  return {
    tables: tables.flatMap(({ declared: { slug }, table }): Static<typeof MemoryTableView>[] =>
      table ? [{ slug, artifactId: table.id, schema: table.columns, rowCount: table.rowCount }] : [],
    ),
    memoryArtifacts: texts.flatMap(({ declared, artifact }) =>
      artifact ? [memoryArtifactView(declared, artifact)] : [],
    ),
  };
}

const memoryArtifactView = (
  declared: MemoryArtifact,
  { id, revision }: Artifact,
): Static<typeof MemoryArtifactView> => ({
  logicalAlias: declared.logicalAlias,
  artifactId: id,
  purpose: declared.purpose ?? null,
  revision,
  maxBytes: maxBytesOf(declared),
});
