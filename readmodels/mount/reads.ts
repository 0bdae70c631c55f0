import Type from "typebox";
import { Artifact } from "../../domain/artifact/state.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { Count, Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { textOf, versionOf } from "../artifact/content.ts";
import { At, positionOf } from "../history/at.ts";
import { layerView, MemoryArtifactView, MemoryTableView } from "../memory/layers.ts";
import { read } from "../operation.ts";
import { referred, type World } from "../scope.ts";
import { resolve } from "../subject.ts";
import { listArtifacts } from "./artifacts.ts";
import { list } from "./list.ts";
import { mountAt } from "./past.ts";
import { mountTableReads } from "./rows.ts";
import { MountReference, mountSubject } from "./subject.ts";
import { layersOf } from "./table-lookup.ts";
import { MountView, mountView } from "./view.ts";

const ContextView = Type.Object({
  alias: Nullable(Type.String()),
  publicId: Uuid,
  version: Count,
  revision: Count,
  sizeBytes: Count,
});

async function contextOf({ contextId }: Mount, world: World) {
  const artifact = await referred(world, Artifact, contextId);
  const current = await versionOf(world, artifact);
  const { alias, revision } = artifact;
  const { version, sizeBytes } = current;
  return { current, view: { alias, publicId: contextId, version, revision, sizeBytes } };
}

const LayerView = Nullable(
  Type.Object({ tables: Type.Array(MemoryTableView), memoryArtifacts: Type.Array(MemoryArtifactView) }),
);

const show = read({
  name: "agent.show-mount",
  summary: "Show a mount with its agent, its context and its memory.",
  routes: ["GET /v0/mounts/:mount"],
  access: "account",
  input: Fields({ mount: MountReference, at: At }),
  output: Type.Object({
    mount: MountView,
    imprint: Type.Object({ slug: Type.String(), publishedVersion: Count }),
    contextArtifact: ContextView,
    layers: Type.Object({ shared: LayerView, team: LayerView, private: LayerView }),
  }),
  async handle(input, scope) {
    const present = await resolve(mountSubject, input.mount, scope);
    const { layers, ...today } = await layersOf(present, scope);
    const { mount, agent, world } =
      input.at === undefined
        ? { mount: present, agent: today.agent, world: scope.world }
        : await mountAt(present, await positionOf(input.at, scope), scope);
    const viewOf = (wanted: string) => {
      const layer = layers.find((each) => each.scope === wanted);
      return layer ? layerView(world, layer, agent) : null;
    };
    return {
      mount: mountView(mount),
      imprint: { slug: agent.slug, publishedVersion: agent.version },
      contextArtifact: (await contextOf(mount, world)).view,
      layers: {
        shared: await viewOf("shared"),
        team: await viewOf("team"),
        private: await viewOf("operator-private"),
      },
    };
  },
});

const context = read({
  name: "agent.mount-context",
  summary: "Answer a mount's context. To change it, add a version to its artifact.",
  routes: ["GET /v0/mounts/:mount/context"],
  access: "account",
  input: Fields({ mount: MountReference }),
  output: Type.Object({ contextArtifact: ContextView, content: Type.String() }),
  async handle(input, scope) {
    const { current, view } = await contextOf(await resolve(mountSubject, input.mount, scope), scope.world);
    return { contextArtifact: view, content: await textOf(current, scope.blobs) };
  },
});

export const mountReads = [list, show, listArtifacts, context, ...mountTableReads];
