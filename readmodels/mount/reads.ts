import sql from "sql-template-tag";
import Type from "typebox";
import { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { privateLayer, sharedLayer } from "../../domain/memory/layers.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { Count, Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { versionOf } from "../artifact/content.ts";
import { Layers, layerView, MemoryTableView } from "../memory/layers.ts";
import { read } from "../operation.ts";
import { referred } from "../scope.ts";
import { resolve } from "../subject.ts";
import { teamIdsOf } from "../team/subject.ts";
import { held, MountReference, mountSubject } from "./subject.ts";
import { mounts } from "./tables.ts";
import { MountView, mountView } from "./view.ts";

const list = read({
  name: "agent.mounts",
  summary: "List your mounts.",
  routes: ["GET /v0/mounts"],
  access: "account",
  input: Fields({}),
  output: Type.Array(MountView),
  async handle(_input, { world, caller }) {
    const found = await world.query<Mount>(
      sql`select ${mounts.fields} from mounts where owner_id = ${caller.accountId} or team_id in ${teamIdsOf(caller.accountId)} order by created_at, id`,
    );
    return Promise.all(found.map((mount) => held(mount, world).then(mountView)));
  },
});

const show = read({
  name: "agent.show-mount",
  summary: "Show a mount with its agent, its context and its memory.",
  routes: ["GET /v0/mounts/:mount"],
  access: "account",
  input: Fields({ mount: MountReference }),
  output: Type.Object({
    mount: MountView,
    imprint: Type.Object({ slug: Type.String(), publishedVersion: Count }),
    contextArtifact: Type.Object({
      alias: Nullable(Type.String()),
      publicId: Uuid,
      version: Count,
      sizeBytes: Count,
    }),
    layers: Layers(MemoryTableView),
  }),
  async handle(input, scope) {
    const { world, caller } = scope;
    const mount = await resolve(mountSubject, input.mount, scope);
    const agent = await referred(world, Agent, mount.agentId);
    const context = await referred(world, Artifact, mount.contextId);
    const { version, sizeBytes } = await versionOf(world, context);
    return {
      mount: mountView(mount),
      imprint: { slug: agent.slug, publishedVersion: agent.version },
      contextArtifact: { alias: context.alias, publicId: context.id, version, sizeBytes },
      layers: {
        shared: await layerView(world, sharedLayer(agent), agent),
        team: null,
        private: await layerView(world, privateLayer(mount.id, caller.accountId), agent),
      },
    };
  },
});

export const mountReads = [list, show];
