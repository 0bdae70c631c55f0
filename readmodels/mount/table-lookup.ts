import { canLoad } from "../../domain/agent/guards.ts";
import { hasGrant } from "../../domain/artifact/rights.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { type Layer, privateLayer, sharedLayer, teamLayer } from "../../domain/memory/layers.ts";
import { Memory } from "../../domain/memory/state.ts";
import { attachmentOf } from "../../domain/mount/keeping.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { idIn, Mount } from "../../domain/mount/state.ts";
import { declaredTables } from "../../domain/mount/workflow.ts";
import { Line } from "../../domain/schema.ts";
import { isLent } from "../../domain/session/guards.ts";
import { referredAgent } from "../agent/subject.ts";
import { withTeams } from "../artifact/grants.ts";
import { artifactSubject } from "../artifact/subject.ts";
import { tablesIn } from "../memory/layers.ts";
import { referred, type Scope, type World } from "../scope.ts";
import { widen } from "../subject.ts";
import { MountReference } from "./subject.ts";

export const mountTableFields = { mount: MountReference, table: Line(64) };

export const noSuchTable = (slug: string) =>
  refuse("MOUNT_TABLE_NOT_FOUND", `The mount has no table ${slug}.`);

/** A mount's workflow table, by the slug that the manifest gives it. It checks nobody's rights. */
export async function workflowTable(mount: Mount, slug: string, world: World) {
  const id = idIn(mount.workflowTables, slug);
  return id ? referred(world, Artifact, id) : undefined;
}

/**
 * The layers of a mount's memory that the caller reaches. The private one is always their own, and the shared
 * one is open only while the agent is.
 */
export async function layersOf(mount: HeldMount, { world, caller }: Scope) {
  const agent = await referredAgent(world, mount.agentId);
  const team = teamLayer(mount);
  const layers = [
    ...(canLoad(agent, caller) || isLent({ agent, mount }) ? [sharedLayer(agent)] : []),
    ...(team ? [team] : []),
    ...(caller.accountId ? [privateLayer(mount, caller.accountId)] : []),
  ];
  if (!mount.detachedAt) return { agent, layers };
  return {
    agent: { ...agent, manifest: { ...agent.manifest, ...(await remembered(mount, layers, world)) } },
    layers,
  };
}

/** A deleted agent's manifest is erased, so a detached mount's memory is declared by what was made of it. */
async function remembered(mount: Mount, layers: Layer[], world: World) {
  const partition = layers.map((layer) => layer.partition);
  const made = await world.find(Memory, { attachedTo: attachmentOf(mount), partition });
  const ofKind = (wanted: Memory["kind"]) => made.filter(({ kind }) => kind === wanted);
  return {
    memoryTables: ofKind("table").map(({ slug, scope }) => ({ slug, scope, schema: [] })),
    memoryArtifacts: ofKind("artifact").map(({ slug, scope }) => ({
      alias: slug,
      logicalAlias: slug,
      scope,
    })),
  };
}

/** Every table that the caller reaches through a mount. */
export async function tablesOf(mount: HeldMount, scope: Scope) {
  const { world } = scope;
  const workflow = Object.entries(mount.workflowTables).map(async ([slug, id]) => ({
    slug,
    templateKind: "workflow_table" as const,
    scope: "mount-shared",
    tags: declaredTables(mount).find((declared) => declared.slug === slug)?.tags ?? [],
    table: await referred(world, Artifact, id),
  }));
  const { agent, layers } = await layersOf(mount, scope);
  const memory = (await Promise.all(layers.map((layer) => tablesIn(world, layer, agent))))
    .flat()
    .flatMap(({ declared: { slug, scope }, table }) =>
      table ? [{ slug, templateKind: "memory_table" as const, scope, tags: [] as string[], table }] : [],
    );
  return [...(await Promise.all(workflow)), ...memory];
}

/** One of those, by the slug that the manifest gives it. */
export async function tableNamed(mount: HeldMount, slug: string, scope: Scope): Promise<Artifact> {
  const table =
    (await workflowTable(mount, slug, scope.world)) ??
    (await tablesOf(mount, scope)).find((each) => each.slug === slug)?.table;
  if (!table) throw noSuchTable(slug);
  return table;
}

/** An artifact, with its slug if it is a mount's workflow table. */
export const appendedToSubject = widen(artifactSubject, {
  async load(artifact, { world }) {
    const [, mountId] = /^mount:(.+)$/.exec(artifact.attachedTo ?? "") ?? [];
    const tables = Object.entries((mountId && (await world.get(Mount, mountId))?.workflowTables) || {});
    return { ...artifact, workflowSlug: tables.find(([, id]) => id === artifact.id)?.[0] ?? null };
  },
  id: (artifact) => artifact.id,
});

export const canEditRows = async (table: Artifact, { world, caller }: Scope) =>
  hasGrant(await withTeams(table, world), caller);
