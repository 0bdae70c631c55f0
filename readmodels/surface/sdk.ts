import Type from "typebox";
import { sortOf } from "../../domain/mount/table-query.ts";
import { Count, Fields, Line, Time } from "../../domain/schema.ts";
import { granted } from "../../domain/surface/binding.ts";
import { textOf, versionOf } from "../artifact/content.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { pageFields, pageOfRows, RowPage } from "../table/page.ts";
import { boundArtifact, boundTable } from "./bound.ts";
import { SurfaceReference, surfaceSubject } from "./subject.ts";

export const bindingFields = { surface: SurfaceReference, key: Line(64) };

export const boundRows = read({
  name: "surface.rows",
  summary: "Page through a table that a surface is bound to.",
  routes: ["GET /v0/surfaces/:surface/bindings/:key/rows"],
  access: "account",
  input: Fields({
    ...bindingFields,
    filter: pageFields.filter,
    sort: Type.Optional(Type.String({ description: "`column:asc` or `column:desc`" })),
    limit: pageFields.limit,
    after: pageFields.after,
  }),
  output: RowPage,
  async handle({ surface, key, sort = "createdAt", ...query }, scope) {
    const binding = granted(await resolve(surfaceSubject, surface, scope), key, "mount_table", "read");
    const { table } = await boundTable(key, binding, scope);
    const { name, order } = sortOf(sort);
    return pageOfRows(scope, table, { ...query, sort_by: name, sort_order: order });
  },
});

export const boundText = read({
  name: "surface.read",
  summary: "Answer the text of an artifact that a surface is bound to.",
  routes: ["GET /v0/surfaces/:surface/bindings/:key/content"],
  access: "account",
  input: Fields(bindingFields),
  output: Type.Object({
    title: Type.String(),
    type: Type.String(),
    content: Type.String(),
    version: Count,
    updatedAt: Time,
  }),
  async handle({ surface, key }, scope) {
    const binding = granted(await resolve(surfaceSubject, surface, scope), key, "artifact", "read");
    const artifact = await boundArtifact(key, binding, scope);
    const current = await versionOf(scope.world, artifact);
    const { title, type, updatedAt } = artifact;
    return { title, type, content: await textOf(current, scope.blobs), version: current.version, updatedAt };
  },
});
