import Type, { type Static } from "typebox";
import { ARTIFACT_TYPES } from "../../domain/artifact/kinds.ts";
import { publishVersion } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { invalid } from "../../domain/errors.ts";
import { fileFields } from "../../domain/file/upload.ts";
import { Fields } from "../../domain/schema.ts";
import { ArtifactView, artifactView } from "../../readmodels/artifact/view.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { attached, attachFields } from "../agent/attach.ts";
import { publicAssetEvents, publicAssetFields, withAssetDefaults } from "../file/public-asset.ts";
import { assertArrived, receive } from "../file/receive.ts";
import { write } from "../operation.ts";
import { discardFilled, fillUnlessRefused, publishFilled } from "../table/fill.ts";
import { assertNoTableFields, prepareTable, tableFields } from "../table/prepare.ts";
import { draftFields, draftOf } from "./draft.ts";

const Wanted = Fields({
  type: Type.Enum(ARTIFACT_TYPES),
  ...draftFields,
  ...attachFields,
  ...publicAssetFields,
  content: Type.Optional(Type.String()),
  ...fileFields,
  ...tableFields,
});

const draftIn = async (input: Static<typeof Wanted>, scope: Scope<AccountCaller>) =>
  attached(await draftOf(withAssetDefaults(input), scope), input, scope);

export const publish = write({
  name: "artifact.publish",
  summary: "Publish text, a file or a table, empty or from CSV, as a new artifact.",
  routes: ["POST /v0/artifacts"],
  access: "account",
  bulky: true,
  input: Wanted,
  output: ArtifactView,
  async prepare(input, scope) {
    const { type, content, file, mimeType } = input;
    if (type === "table") {
      if (file) throw invalid("file", "cannot be given for a table");
      const fill = () => prepareTable(input, scope);
      return { type, ...(await (content ? fillUnlessRefused(() => draftIn(input, scope), fill) : fill())) };
    }
    assertNoTableFields(input);
    return receive(type, { content, file, mimeType }, scope);
  },
  discard: async (prepared, scope) => prepared.type === "table" && discardFilled(prepared, scope),
  async decide({ input, prepared }, scope) {
    const { world, mint } = scope;
    const draft = await draftIn(input, scope);
    const { artifactId, events } =
      prepared.type === "table"
        ? await publishFilled(draft, prepared, scope)
        : publishVersion(draft, prepared, mint);
    events.push(...publicAssetEvents(artifactId, input));
    assertArrived(prepared);
    return { events, answer: async () => artifactView(await referred(world, Artifact, artifactId), scope) };
  },
});
