import Type from "typebox";
import { ARTIFACT_TYPES } from "../../domain/artifact/kinds.ts";
import { publishTable } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { invalid } from "../../domain/errors.ts";
import { fileFields } from "../../domain/file/upload.ts";
import { publishHeld } from "../../domain/file/version.ts";
import { Fields } from "../../domain/schema.ts";
import { assertWithin } from "../../domain/settings.ts";
import { assertColumns, Column } from "../../domain/table/column.ts";
import { ArtifactView, artifactView } from "../../readmodels/artifact/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { publicAssetEvents, publicAssetFields, withAssetDefaults } from "../file/public-asset.ts";
import { assertArrived, receive } from "../file/receive.ts";
import { write } from "../operation.ts";
import { draftFields, draftOf } from "./draft.ts";

export const publish = write({
  name: "artifact.publish",
  summary: "Publish text, a file or an empty table as a new artifact.",
  routes: ["POST /v0/artifacts"],
  access: "account",
  bulky: true,
  input: Fields({
    type: Type.Enum(ARTIFACT_TYPES),
    ...draftFields,
    ...publicAssetFields,
    content: Type.Optional(Type.String()),
    ...fileFields,
    schema: Type.Optional(Type.Array(Column)),
    strict: Type.Optional(Type.Boolean()),
  }),
  output: ArtifactView,
  async prepare({ type, content, file, mimeType, schema, strict }, scope) {
    if (type === "table") {
      if (file) throw invalid("file", "cannot be given for a table");
      if (content !== undefined)
        throw invalid("content", "cannot be given for a table, which takes a schema");
      const columns = schema ?? [];
      assertWithin(scope.settings.limits, "columns", columns.length, "schema");
      assertColumns(columns, ["schema"]);
      return { type, columns, strict: strict ?? false };
    }
    if (schema || strict) throw invalid(schema ? "schema" : "strict", "is only for tables");
    return receive(type, { content, file, mimeType }, scope);
  },
  async decide({ input, prepared }, scope) {
    const { world, mint } = scope;
    const draft = await draftOf(withAssetDefaults(input), scope);
    const { artifactId, events } =
      prepared.type === "table"
        ? publishTable({ ...draft, ...prepared }, mint)
        : publishHeld(draft, prepared, mint);
    events.push(...publicAssetEvents(artifactId, input));
    assertArrived(prepared);
    return { events, answer: async () => artifactView(await referred(world, Artifact, artifactId), scope) };
  },
});
