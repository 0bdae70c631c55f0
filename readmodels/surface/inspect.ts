import Type from "typebox";
import { canChange } from "../../domain/artifact/rights.ts";
import { Count, Fields, JsonObject, Nullable, Uuid } from "../../domain/schema.ts";
import { ArtifactBinding, keyFrom, type Permission, TableBinding } from "../../domain/surface/binding.ts";
import { Column } from "../../domain/table/column.ts";
import { versionOf } from "../artifact/content.ts";
import { ArtifactReference, artifactSubject } from "../artifact/subject.ts";
import { beginningOf } from "../memory/texts.ts";
import { MountReference, mountSubject } from "../mount/subject.ts";
import { canEditRows, tablesOf } from "../mount/table-lookup.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { pageOfRows } from "../table/page.ts";
import { bindableType } from "./bound.ts";

const SAMPLE_ROWS = 5;
const PREVIEW_BYTES = 2048;

const recommending = { recommendedBindingKey: Type.String(), sdkExamples: Type.Array(Type.String()) };

const TableInspection = Type.Object({
  slug: Type.String(),
  title: Type.String(),
  scope: Type.Enum(["workflow", "memory"]),
  tags: Type.Array(Type.String()),
  schema: Type.Array(Type.Object({ ...Column.properties, writable: Type.Boolean() })),
  rowCount: Count,
  sampleRows: Type.Array(Type.Object({ id: Uuid, data: JsonObject })),
  ...recommending,
  recommendedBinding: TableBinding,
});

function tableExamples(key: string, [first]: Column[], writable: boolean): string[] {
  const cells = `{ ${JSON.stringify(first?.name)}: value }`;
  const writes = [
    `tokenrip.tables.patch("${key}", row.id, ${cells})`,
    `tokenrip.tables.append("${key}", [${cells}])`,
  ];
  return [
    `tokenrip.useTable("${key}", { sort: "createdAt:desc" })`,
    `tokenrip.tables.rows("${key}", { limit: 50 })`,
    ...(writable ? writes : []),
  ];
}

export const inspectMount = read({
  name: "mount.inspect",
  summary: "Describe a mount's tables to whoever writes a surface: columns, sample rows and bindings.",
  routes: ["GET /v0/operator/mounts/:mount/inspect"],
  access: "account",
  input: Fields({ mount: MountReference }),
  output: Type.Object({
    mount: Type.Object({
      id: Uuid,
      slug: Nullable(Type.String()),
      title: Type.String(),
      imprintSlug: Type.String(),
    }),
    tables: Type.Array(TableInspection),
  }),
  async handle(input, scope) {
    const mount = await resolve(mountSubject, input.mount, scope);
    const tables = (await tablesOf(mount, scope)).map(async ({ slug, templateKind, tags, table }) => {
      const writable = await canEditRows(table, scope);
      const key = keyFrom(slug, "table");
      const permissions: Permission[] = writable ? ["read", "update", "append"] : ["read"];
      const { rows } = await pageOfRows(scope, table, { limit: SAMPLE_ROWS });
      return {
        slug,
        title: table.title,
        scope: templateKind === "workflow_table" ? ("workflow" as const) : ("memory" as const),
        tags,
        schema: table.columns.map((column) => ({ ...column, writable })),
        rowCount: table.rowCount,
        sampleRows: rows.map(({ id, data }) => ({ id, data })),
        sdkExamples: tableExamples(key, table.columns, writable),
        recommendedBindingKey: key,
        recommendedBinding: { kind: "mount_table" as const, mountId: mount.id, table: slug, permissions },
      };
    });
    const { id, name, agentSlug, agent } = mount;
    return {
      mount: {
        id,
        slug: name,
        title: name ?? agent?.manifest.display.displayName ?? agentSlug,
        imprintSlug: agentSlug,
      },
      tables: await Promise.all(tables),
    };
  },
});

export const inspectArtifact = read({
  name: "artifact.inspect",
  summary: "Describe a text artifact to whoever writes a surface: its beginning and its binding.",
  routes: ["GET /v0/operator/artifacts/:artifact/inspect"],
  access: "account",
  input: Fields({ artifact: ArtifactReference }),
  output: Type.Object({
    publicId: Uuid,
    title: Type.String(),
    description: Nullable(Type.String()),
    type: Type.String(),
    mimeType: Nullable(Type.String()),
    editable: Type.Boolean(),
    contentPreview: Type.String({ description: `At most ${PREVIEW_BYTES} bytes.` }),
    ...recommending,
    recommendedBinding: ArtifactBinding,
  }),
  async handle(input, scope) {
    const artifact = await resolve(artifactSubject, input.artifact, scope);
    const { id, alias, title, description, mimeType } = artifact;
    const type = bindableType(artifact);
    const editable = canChange(artifact, scope.caller);
    const key = keyFrom(alias ?? title, "document");
    const permissions: ArtifactBinding["permissions"] = editable ? ["read", "update"] : ["read"];
    return {
      publicId: id,
      title,
      description,
      type,
      mimeType,
      editable,
      contentPreview: await beginningOf(await versionOf(scope.world, artifact), PREVIEW_BYTES, scope.blobs),
      sdkExamples: [`tokenrip.useArtifact("${key}")`, `tokenrip.artifacts.read("${key}")`],
      recommendedBindingKey: key,
      recommendedBinding: { kind: "artifact" as const, artifactId: id, permissions },
    };
  },
});
