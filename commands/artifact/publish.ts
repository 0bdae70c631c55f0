import Type from "typebox";
import { ArtifactAlias, assertAliasFree } from "../../domain/artifact/alias.ts";
import { ARTIFACT_TYPES, VISIBILITIES } from "../../domain/artifact/kinds.ts";
import { publishTable, publishText } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { invalid } from "../../domain/errors.ts";
import { Fields, JsonObject, Line } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { assertColumns, Column } from "../../domain/table/column.ts";
import { ArtifactView, artifactView } from "../../readmodels/artifact/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { storeText } from "./store-text.ts";

export const publish = write({
  name: "artifact.publish",
  summary: "Publish text, or an empty table, as a new artifact.",
  routes: ["POST /v0/artifacts"],
  access: "account",
  bulky: true,
  input: Fields({
    type: Type.Enum(ARTIFACT_TYPES),
    title: Line(500),
    content: Type.Optional(Type.String()),
    schema: Type.Optional(Type.Array(Column)),
    strict: Type.Optional(Type.Boolean()),
    alias: Type.Optional(ArtifactAlias),
    visibility: Type.Optional(Type.Enum(VISIBILITIES)),
    metadata: Type.Optional(JsonObject),
    creatorContext: Type.Optional(Line(2000)),
  }),
  output: ArtifactView,
  async prepare({ type, content, schema, strict, metadata = {} }, scope) {
    assertWithin(scope.settings.limits, "rowBytes", jsonBytes(metadata), "metadata");
    if (type === "table") {
      if (content !== undefined)
        throw invalid("content", "cannot be given for a table, which takes a schema");
      const columns = schema ?? [];
      assertWithin(scope.settings.limits, "columns", columns.length, "schema");
      assertColumns(columns, ["schema"]);
      return { type, columns, strict: strict ?? false };
    }
    if (schema || strict) throw invalid(schema ? "schema" : "strict", "is only for tables");
    if (content === undefined) throw invalid("content", "is required");
    return { type, content: await storeText("content", content, scope) };
  },
  async decide({ input, prepared }, scope) {
    const { world, caller, mint } = scope;
    const { title, alias, visibility = "link", metadata, creatorContext } = input;
    const draft = { ownerId: caller.accountId, title, alias, visibility, metadata, creatorContext };
    if (alias) assertAliasFree(alias, await world.one(Artifact, { ownerId: caller.accountId, alias }));
    const { artifactId, events } =
      prepared.type === "table"
        ? publishTable({ ...draft, ...prepared }, mint)
        : publishText({ ...draft, ...prepared }, mint);
    return { events, answer: async () => artifactView(await referred(world, Artifact, artifactId), scope) };
  },
});
