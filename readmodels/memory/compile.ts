import Type, { type Static } from "typebox";
import { type Layer, privateLayer, sharedLayer, teamLayer } from "../../domain/memory/layers.ts";
import type { DeployedMount } from "../../domain/mount/rights.ts";
import { Nullable } from "../../domain/schema.ts";
import type { Sitting } from "../../domain/session/guards.ts";
import type { Scope } from "../scope.ts";
import { layerView, MemoryArtifactView, MemoryTableView } from "./layers.ts";
import { MemoryRow, slicesOf } from "./rows.ts";
import { MemoryText, textWrapper } from "./texts.ts";

const Table = Type.Object({
  ...MemoryTableView.properties,
  rows: Type.Array(MemoryRow),
  truncated: Type.Boolean({ description: "The table has more rows than these." }),
});

const Text = Type.Object({ ...MemoryArtifactView.properties, ...MemoryText.properties });

const Compiled = Type.Object({ tables: Type.Array(Table), memoryArtifacts: Type.Array(Text) });

export const CompiledLayers = Type.Object({ shared: Compiled, team: Nullable(Compiled), private: Compiled });

export async function compileLayers(
  { mount, session }: Sitting,
  scope: Scope,
): Promise<Static<typeof CompiledLayers>> {
  const team = teamLayer(mount);
  return {
    shared: await compileLayer(sharedLayer(mount.agent), mount, scope),
    team: team && (await compileLayer(team, mount, scope)),
    private: await compileLayer(privateLayer(mount, session.accountId), mount, scope),
  };
}

const idsOf = (held: { artifactId: string }[]) => held.map(({ artifactId }) => artifactId);

async function compileLayer(layer: Layer, { agent }: DeployedMount, scope: Scope) {
  const { tables, memoryArtifacts } = await layerView(scope.world, layer, agent);
  const sliceOf = await slicesOf(idsOf(tables), scope);
  const wrapped = await textWrapper(idsOf(memoryArtifacts), scope);
  const texts = memoryArtifacts.map(async (text) => ({
    ...text,
    ...(await wrapped(text, "memory-artifact", { alias: text.logicalAlias, scope: layer.scope })),
  }));
  return {
    tables: tables.map((table) => {
      const rows = sliceOf(table.artifactId);
      return { ...table, rows, truncated: rows.length < table.rowCount };
    }),
    memoryArtifacts: await Promise.all(texts),
  };
}
