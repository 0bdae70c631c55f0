import sql from "sql-template-tag";
import Type from "typebox";
import { Artifact } from "../../domain/artifact/state.ts";
import { attachmentOf } from "../../domain/mount/keeping.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { grantedTo } from "../artifact/grants.ts";
import { ReferenceView, referenceTo } from "../artifact/reference.ts";
import { artifacts } from "../artifact/tables.ts";
import { memoryIn } from "../memory/layers.ts";
import { read } from "../operation.ts";
import { referred, type Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { MountReference, mountSubject } from "./subject.ts";
import { layersOf } from "./table-lookup.ts";

const MAX_OTHERS = 500;

const awaited = (kind: string, logicalKey: string, type: string) => ({
  kind,
  logicalKey,
  alias: null,
  publicId: null,
  type,
  version: null,
  title: logicalKey,
  materialization: "on-first-load" as const,
});

async function memoryOf(mount: HeldMount, scope: Scope) {
  const { agent, layers } = await layersOf(mount, scope);
  const found = layers.map(async (layer) => {
    const { tables, texts } = await memoryIn(scope.world, layer, agent);
    const entry = (key: string, type: string, artifact?: Artifact) => {
      const kind = `${layer.scope}-memory`;
      return artifact ? referenceTo(kind, key, artifact) : awaited(kind, key, type);
    };
    return [
      ...tables.map(({ declared, table }) => entry(declared.slug, "table", table)),
      ...texts.map(({ declared, artifact }) => entry(declared.logicalAlias, "markdown", artifact)),
    ];
  });
  return (await Promise.all(found)).flat();
}

export const listArtifacts = read({
  name: "agent.mount-artifacts",
  summary: "List a mount's context, tables and memory, and the newest of your other artifacts in it.",
  routes: ["GET /v0/mounts/:mount/artifacts"],
  access: "account",
  input: Fields({ mount: MountReference }),
  output: Type.Array(
    Type.Object({
      ...ReferenceView.properties,
      publicId: Nullable(Uuid),
      /** Marks memory that is declared but not made yet. */
      materialization: Type.Optional(Type.Literal("on-first-load")),
    }),
  ),
  async handle(input, scope) {
    const { world, caller } = scope;
    const mount = await resolve(mountSubject, input.mount, scope);
    const tables = Object.entries(mount.workflowTables).map(async ([slug, id]) =>
      referenceTo("workflow-table", slug, await referred(world, Artifact, id)),
    );
    const declared = [
      referenceTo("context", "context", await referred(world, Artifact, mount.contextId)),
      ...(await Promise.all(tables)),
      ...(await memoryOf(mount, scope)),
    ];
    const others = await world.query<Artifact>(sql`
      select ${artifacts.fields} from artifacts
      where attached_to = ${attachmentOf(mount)} and ${grantedTo(caller.accountId)}
        and id <> all(${declared.flatMap(({ publicId }) => publicId ?? [])}::uuid[])
      order by created_at desc, id
      limit ${MAX_OTHERS}`);
    return [...declared, ...others.map((each) => referenceTo("attached", each.title, each))];
  },
});
