import Type from "typebox";
import { mayEdit } from "../../domain/artifact/guards.ts";
import { addVersion } from "../../domain/artifact/publish.ts";
import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { ExpectedRevision } from "../../domain/revision.ts";
import { Count, Fields, JsonObject, Uuid } from "../../domain/schema.ts";
import { granted } from "../../domain/surface/binding.ts";
import { versionOf } from "../../readmodels/artifact/content.ts";
import { boundArtifact, boundTable } from "../../readmodels/surface/bound.ts";
import { bindingFields } from "../../readmodels/surface/sdk.ts";
import { surfaceSubject } from "../../readmodels/surface/subject.ts";
import { RowView } from "../../readmodels/table/view.ts";
import { storeText } from "../artifact/store.ts";
import { appendInMount, patchInMount } from "../mount/rows.ts";
import { write } from "../operation.ts";

export const patch = write({
  name: "surface.patch",
  summary: "Set some cells of a row in a table that a surface is bound to.",
  routes: ["PATCH /v0/surfaces/:surface/bindings/:key/rows/:row"],
  access: "account",
  input: Fields({ ...bindingFields, row: Uuid, data: JsonObject, expectedRevision: ExpectedRevision }),
  output: RowView,
  on: { surface: surfaceSubject },
  async decide({ input: { key, ...change }, subject: surface }, scope) {
    const binding = granted(surface, key, "mount_table", "update");
    const { mount } = await boundTable(key, binding, scope);
    const decision = await patchInMount(mount, binding.table, change, scope);
    if (binding.permissions.includes("read")) return decision;
    // Writing one cell must not be a way to read the others.
    return { ...decision, answer: async () => ({ ...(await decision.answer()), data: change.data }) };
  },
});

export const append = write({
  name: "surface.append",
  summary: "Add rows to a table that a surface is bound to: all or none.",
  routes: ["POST /v0/surfaces/:surface/bindings/:key/rows"],
  access: "account",
  bulky: true,
  input: Fields({ ...bindingFields, rows: Type.Array(JsonObject, { minItems: 1 }) }),
  output: Type.Array(RowView),
  on: { surface: surfaceSubject },
  async decide({ input: { key, rows }, subject: surface }, scope) {
    const binding = granted(surface, key, "mount_table", "append");
    return appendInMount((await boundTable(key, binding, scope)).mount, binding.table, rows, scope);
  },
});

export const saveVersion = write({
  name: "surface.save-version",
  summary: "Add a version to an artifact that a surface is bound to.",
  routes: ["POST /v0/surfaces/:surface/bindings/:key/versions"],
  access: "account",
  bulky: true,
  input: Fields({ ...bindingFields, content: Type.String(), baseVersion: Type.Optional(Count) }),
  output: Type.Object({ version: Count }),
  on: { surface: surfaceSubject },
  prepare: ({ content }, scope) => storeText("content", content, scope),
  async decide({ input: { key, baseVersion }, subject: surface, prepared: content }, scope) {
    const artifact = await boundArtifact(key, granted(surface, key, "artifact", "update"), scope);
    enforce([mayEdit], artifact, scope);
    const { version } = await versionOf(scope.world, artifact);
    if (baseVersion !== undefined && baseVersion !== version)
      throw refuse(
        "REVISION_CONFLICT",
        `The edit began at version ${baseVersion}, but it is at version ${version}.`,
      );
    const { events } = addVersion(artifact, { type: artifact.type, content }, scope.mint);
    return { events, answer: () => ({ version: artifact.lastVersion + 1 }) };
  },
});
