import type { DeclaredSurface } from "../../domain/agent/manifest.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Template } from "../../domain/surface/state.ts";
import type { World } from "../scope.ts";

/** A manifest's surfaces, with those that have been promoted to its agent since it was last published. */
export async function withStaged(declared: DeclaredSurface[] | undefined, agentId: string, world: World) {
  let surfaces = declared;
  const staged = await world.find(Template, { agentId });
  for (const { alias, artifactId, isDefault, bindings } of staged.sort((a, b) => (a.id < b.id ? -1 : 1))) {
    const page = await world.get(Artifact, artifactId);
    if (!page?.alias) continue;
    const others = (surfaces ?? [])
      .filter((each) => each.alias !== alias)
      .map((each) => (isDefault ? { ...each, default: false } : each));
    surfaces = [
      ...others,
      { alias, title: page.title, htmlArtifactAlias: page.alias, default: isDefault, bindings },
    ];
  }
  return surfaces;
}
