import Type from "typebox";
import { ARTIFACT_TYPES } from "../../domain/artifact/kinds.ts";
import { publishTable, publishText } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { invalid } from "../../domain/errors.ts";
import { Fields } from "../../domain/schema.ts";
import { assertWithin } from "../../domain/settings.ts";
import { assertColumns, Column } from "../../domain/table/column.ts";
import { ArtifactView, artifactView } from "../../readmodels/artifact/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { draftFields, draftOf } from "./draft.ts";
import { storeText } from "./store-text.ts";

export const publish = write({
  name: "artifact.publish",
  summary: "Publish text, or an empty table, as a new artifact.",
  routes: ["POST /v0/artifacts"],
  access: "account",
  bulky: true,
  input: Fields({
    type: Type.Enum(ARTIFACT_TYPES),
    ...draftFields,
    content: Type.Optional(Type.String()),
    schema: Type.Optional(Type.Array(Column)),
    strict: Type.Optional(Type.Boolean()),
  }),
  output: ArtifactView,
  async prepare({ type, content, schema, strict }, scope) {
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
    const { world, mint } = scope;
    const draft = await draftOf(input, scope);
    const { artifactId, events } =
      prepared.type === "table"
        ? publishTable({ ...draft, ...prepared }, mint)
        : publishText({ ...draft, ...prepared }, mint);
    return { events, answer: async () => artifactView(await referred(world, Artifact, artifactId), scope) };
  },
});
