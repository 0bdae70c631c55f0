import Type from "typebox";
import { mayEdit, takesVersions } from "../../domain/artifact/guards.ts";
import { TEXT_TYPES, type TextType } from "../../domain/artifact/kinds.ts";
import { addVersion } from "../../domain/artifact/publish.ts";
import { Artifact, Version } from "../../domain/artifact/state.ts";
import { ExpectedRevision } from "../../domain/revision.ts";
import { Count, Fields, Line, Nullable } from "../../domain/schema.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { VersionView, versionView } from "../../readmodels/artifact/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { draftFields } from "./draft.ts";
import { patchEvents } from "./patch.ts";
import { storeText } from "./store-text.ts";

export const update = write({
  name: "artifact.update",
  summary: "Add a version to an artifact.",
  routes: ["POST /v0/artifacts/:artifact/versions"],
  access: "account",
  bulky: true,
  input: Fields({
    artifact: ArtifactReference,
    content: Type.String(),
    type: Type.Optional(Type.Enum(TEXT_TYPES)),
    description: Type.Optional(Line(2000)),
    creatorContext: Type.Optional(Line(2000)),
    title: Type.Optional(draftFields.title),
    alias: draftFields.alias,
    expectedRevision: ExpectedRevision,
  }),
  output: Type.Object({
    ...VersionView.properties,
    revision: Count,
    title: Type.String(),
    alias: Nullable(Type.String()),
  }),
  on: { artifact: artifactSubject },
  guards: [mayEdit, takesVersions],
  explains: ["artifact"],
  prepare: (input, scope) => storeText("content", input.content, scope),
  async decide({ input, subject: artifact, prepared: content }, scope) {
    const { world, mint } = scope;
    const type = input.type ?? (artifact.type as TextType);
    const { versionId, events } = addVersion(artifact, { ...input, type, content }, mint);
    const renamed = await patchEvents(artifact, { title: input.title, alias: input.alias }, scope);
    return {
      events: [...events, ...renamed],
      async answer() {
        const { revision, title, alias } = await referred(world, Artifact, artifact.id);
        return {
          ...(await versionView(await referred(world, Version, versionId), scope)),
          revision,
          title,
          alias,
        };
      },
    };
  },
});
