import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Manifest } from "../../domain/agent/manifest.ts";
import { partsOfKind } from "../../domain/agent/parts.ts";
import { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { type Layer, privateLayer, sharedLayer } from "../../domain/memory/layers.ts";
import { Mount } from "../../domain/mount/state.ts";
import { Count, Nullable, Uuid } from "../../domain/schema.ts";
import { wrap } from "../../domain/session/wrap.ts";
import type { Row } from "../../domain/table/state.ts";
import { currentVersion, textOf, versionOf } from "../artifact/content.ts";
import { Layers, layerView, MemoryTableView } from "../memory/layers.ts";
import { referred, type Scope, type World } from "../scope.ts";
import { tableRows } from "../table/tables.ts";
import { RowView, rowView } from "../table/view.ts";

/** A load answers this many of each memory table's newest rows. */
const ROWS_PER_TABLE = 50;

export const Compiled = Type.Object({
  compiledAt: Type.Object({ platformVersion: Type.String() }),
  mount: Type.Object({ id: Uuid, name: Nullable(Type.String()), team: Nullable(Type.String()) }),
  manifest: Manifest,
  mountContext: Type.Object({
    alias: Nullable(Type.String()),
    version: Count,
    isEmpty: Type.Boolean(),
    content: Type.String(),
  }),
  brain: Type.Array(Type.Object({ alias: Type.String(), role: Type.String(), content: Type.String() })),
  layers: Layers(Type.Object({ ...MemoryTableView.properties, rows: Type.Array(RowView) })),
  crossSessionReferences: Type.Object({ active: Type.Boolean(), reasonInactive: Type.String() }),
});

/** All that a harness needs in order to be the agent, read afresh on each load. */
export async function compile(
  mountId: string,
  scope: Scope<AccountCaller>,
): Promise<Static<typeof Compiled>> {
  const { world, blobs, caller } = scope;
  const mount = await referred(world, Mount, mountId);
  const agent = await referred(world, Agent, mount.agentId);
  const brain = partsOfKind(agent, "brain").map(async ({ alias, key: role, artifactId }) => {
    const text = await textOf(await currentVersion(world, artifactId), blobs);
    return { alias, role, content: wrap("artifact", { role, alias }, text) };
  });
  return {
    compiledAt: { platformVersion: "2.0.0" },
    mount: { id: mount.id, name: mount.name, team: null },
    manifest: agent.manifest,
    brain: await Promise.all(brain),
    mountContext: await compileContext(mount, scope),
    layers: {
      shared: await compileLayer(world, sharedLayer(agent), agent),
      team: null,
      private: await compileLayer(world, privateLayer(mount.id, caller.accountId), agent),
    },
    crossSessionReferences: { active: false, reasonInactive: "no-team" },
  };
}

async function compileContext(mount: Mount, { world, blobs }: Scope) {
  const context = await referred(world, Artifact, mount.contextId);
  const current = await versionOf(world, context);
  const text = await textOf(current, blobs);
  const { alias } = context;
  const { version } = current;
  const isEmpty = text.trim() === "";
  const content = isEmpty
    ? '<mount-context is-empty="true"/>'
    : wrap("mount-context", { alias: alias ?? "", version }, text);
  return { alias, version, isEmpty, content };
}

async function compileLayer(world: World, layer: Layer, agent: Agent) {
  const { tables, memoryArtifacts } = await layerView(world, layer, agent);
  const rows = await world.query<Row>(sql`
    select newest.* from unnest(${tables.map((table) => table.artifactId)}::uuid[]) as wanted (id),
    lateral (
      select ${tableRows.fields} from table_rows
      where table_id = wanted.id and not deleted
      order by sequence desc
      limit ${ROWS_PER_TABLE}
    ) as newest
    order by sequence`);
  const rowsOf = (tableId: string) => rows.filter((row) => row.tableId === tableId).map(rowView);
  return { tables: tables.map((table) => ({ ...table, rows: rowsOf(table.artifactId) })), memoryArtifacts };
}
