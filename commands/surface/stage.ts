import Type from "typebox";
import { mayEditAgent } from "../../domain/agent/guards.ts";
import { contentOf } from "../../domain/artifact/content.ts";
import { publishText } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { sharedLayer } from "../../domain/memory/layers.ts";
import type { DeployedMount } from "../../domain/mount/rights.ts";
import { Fields, Slug } from "../../domain/schema.ts";
import { type Binding, type DeclaredBindings, keyFrom } from "../../domain/surface/binding.ts";
import { TemplateStaged, TemplateUnstaged } from "../../domain/surface/events.ts";
import { isOnMount } from "../../domain/surface/revise.ts";
import { SurfaceRevision, Template } from "../../domain/surface/state.ts";
import { withOwner } from "../../readmodels/agent/subject.ts";
import { memoryIn } from "../../readmodels/memory/layers.ts";
import { deployedMountSubject } from "../../readmodels/mount/subject.ts";
import { layersOf } from "../../readmodels/mount/table-lookup.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { SurfaceReference, surfaceSubject } from "../../readmodels/surface/subject.ts";
import { write } from "../operation.ts";

export const promoteToImprint = write({
  name: "surface.promote-to-imprint",
  summary: "Make a surface a template of its mount's agent. After the next publish, new mounts get a copy.",
  routes: ["POST /v0/surfaces/:surface/promote-to-imprint"],
  access: "account",
  input: Fields({
    surface: SurfaceReference,
    alias: Type.Optional(Slug),
    default: Type.Optional(Type.Boolean()),
  }),
  output: Type.Object({
    agent: Type.String(),
    alias: Type.String(),
    htmlArtifactAlias: Type.String(),
    default: Type.Boolean(),
  }),
  on: { surface: surfaceSubject },
  guards: [isOnMount],
  async decide({ input, subject: surface }, scope) {
    const { world, mint } = scope;
    const mount = await resolve(deployedMountSubject, `${surface.mountId}`, scope);
    const { agent } = mount;
    enforce([mayEditAgent], await withOwner(agent, world), scope);
    const bindings: DeclaredBindings = {};
    for (const [key, binding] of Object.entries(surface.bindings)) {
      const declared = await declaredAs(binding, mount, scope);
      if (!declared)
        throw refuse(
          "BINDING_NOT_DECLARED",
          `The binding ${key} names what a new mount of ${agent.slug} would not have.`,
        );
      bindings[key] = declared;
    }

    const { title } = surface;
    const { alias = keyFrom(title, "surface"), default: isDefault = false } = input;
    const { keeping } = sharedLayer(agent).keep(mint);
    // An artifact of its own each time, because mounts read the one that the published manifest names.
    const wanted = `${agent.slug.slice(0, 48)}-surface-${alias}`;
    let htmlArtifactAlias = wanted;
    for (
      let number = 2;
      await world.one(Artifact, { ownerId: keeping.ownerId, alias: htmlArtifactAlias });
      number++
    )
      htmlArtifactAlias = `${wanted}-${number}`;
    const content = contentOf(await referred(world, SurfaceRevision, surface.revisionId));
    const { artifactId, events } = publishText(
      { ...keeping, type: "html", title, alias: htmlArtifactAlias, content },
      mint,
    );
    const replaced = await world.find(Template, { agentId: agent.id, alias });
    return {
      events: [
        ...events,
        ...replaced.map(({ id }) => TemplateUnstaged.of({ templateId: id })),
        TemplateStaged.of({
          templateId: mint.id(),
          agentId: agent.id,
          alias,
          artifactId,
          isDefault,
          bindings,
        }),
      ],
      answer: () => ({ agent: agent.slug, alias, htmlArtifactAlias, default: isDefault }),
    };
  },
});

/** What a binding names, in the words of the manifest. */
async function declaredAs(
  binding: Binding,
  mount: DeployedMount,
  scope: Scope,
): Promise<DeclaredBindings[string] | undefined> {
  if (binding.kind === "mount_table") {
    const { mountId, ...declared } = binding;
    const { memoryTables = [], workflowTables = [] } = mount.agent.manifest;
    const isDeclared = [...memoryTables, ...workflowTables].some(({ slug }) => slug === binding.table);
    return mountId === mount.id && isDeclared ? declared : undefined;
  }
  const { artifactId, permissions } = binding;
  if (artifactId === mount.contextId) return { kind: "mount_context", permissions };
  for (const layer of (await layersOf(mount, scope)).layers) {
    const { texts } = await memoryIn(scope.world, layer, mount.agent);
    const memory = texts.find(({ artifact }) => artifact?.id === artifactId);
    if (memory) return { kind: "memory_artifact", logicalAlias: memory.declared.logicalAlias, permissions };
  }
  return undefined;
}
