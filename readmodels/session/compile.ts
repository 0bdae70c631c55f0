import Type, { type Static } from "typebox";
import { Manifest } from "../../domain/agent/manifest.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { JsonObject, Nullable, Uuid } from "../../domain/schema.ts";
import type { Sitting } from "../../domain/session/guards.ts";
import { CompiledConnections, compileConnections } from "../connection/compile.ts";
import { CompiledLayers, compileLayers } from "../memory/compile.ts";
import { compileReferences, References } from "../memory/references.ts";
import type { Scope } from "../scope.ts";
import { CompiledThemes, compileThemes } from "../theme/compile.ts";
import { CompiledTools, compileTools } from "../tool/compile.ts";
import { loadedWorkspaceFields, loadedWorkspaces } from "../workspace/loaded.ts";
import { Brain, Context, compileBrain, compileContext } from "./brain.ts";

export const Compiled = Type.Object({
  compiledAt: Type.Object({ platformVersion: Type.String() }),
  mount: Type.Object({ id: Uuid, name: Nullable(Type.String()), team: Nullable(Type.String()) }),
  manifest: Manifest,
  imprintConfig: Nullable(JsonObject),
  command: Nullable(Type.String()),
  brain: Brain,
  mountContext: Context,
  layers: CompiledLayers,
  themes: Type.Optional(CompiledThemes),
  crossSessionReferences: References,
  ...CompiledTools.properties,
  ...loadedWorkspaceFields,
  ...CompiledConnections,
});

/**
 * All that a harness needs in order to be the agent, read afresh on each load. Each part makes a fixed number
 * of queries, however much the manifest declares and the memory holds.
 */
export async function compile(
  sitting: Sitting,
  scope: Scope<AccountCaller>,
): Promise<Static<typeof Compiled>> {
  const { mount, agent, session } = sitting;
  const { runbook, ...tools } = await compileTools(sitting, scope);
  return {
    compiledAt: { platformVersion: "2.0.0" },
    mount: { id: mount.id, name: mount.name, team: mount.team?.slug ?? null },
    manifest: agent.manifest,
    imprintConfig: mount.imprintConfig,
    command: session.command,
    brain: (await compileBrain(sitting, scope)).concat(runbook ?? []),
    mountContext: await compileContext(sitting, scope),
    layers: await compileLayers(sitting, scope),
    themes: await compileThemes(sitting, scope),
    crossSessionReferences: await compileReferences(sitting, scope),
    ...tools,
    ...(await compileConnections(mount, agent.manifest, scope.world)),
    ...(await loadedWorkspaces(mount, agent, scope)),
  };
}
