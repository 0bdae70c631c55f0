import Type from "typebox";
import { takesVersions } from "../../domain/artifact/guards.ts";
import { TEXT_TYPES } from "../../domain/artifact/kinds.ts";
import { addVersion } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Version } from "../../domain/artifact/version.ts";
import { publicUrlOf } from "../../domain/file/public-asset.ts";
import { fileFields } from "../../domain/file/upload.ts";
import { ExpectedRevision } from "../../domain/revision.ts";
import { Count, Fields, Line, Nullable } from "../../domain/schema.ts";
import { mayAddVersion } from "../../domain/share/guards.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { VersionView, versionView } from "../../readmodels/artifact/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { assertArrived, asVersionOf, receiveVersion } from "../file/receive.ts";
import { write } from "../operation.ts";
import { draftFields } from "./draft.ts";
import { patchEvents } from "./patch.ts";

export const update = write({
  name: "artifact.update",
  summary: "Add a version to an artifact.",
  routes: ["POST /v0/artifacts/:artifact/versions"],
  access: "guest",
  bulky: true,
  input: Fields({
    artifact: ArtifactReference,
    content: Type.Optional(Type.String()),
    ...fileFields,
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
    publicUrl: Nullable(Type.String()),
  }),
  on: { artifact: artifactSubject },
  guards: [mayAddVersion, takesVersions],
  explains: ["artifact"],
  prepare: (input, scope) => receiveVersion(input, scope),
  async decide({ input, subject: artifact, prepared }, scope) {
    const { world, mint } = scope;
    const { description, creatorContext, expectedRevision } = input;
    const next = { ...asVersionOf(artifact, input, prepared), description, creatorContext, expectedRevision };
    const { versionId, events } = addVersion(artifact, next, mint);
    const renamed = await patchEvents(artifact, { title: input.title, alias: input.alias }, scope);
    assertArrived(prepared);
    return {
      events: [...events, ...renamed],
      async answer() {
        const updated = await referred(world, Artifact, artifact.id);
        const { revision, title, alias } = updated;
        return {
          ...(await versionView(await referred(world, Version, versionId), scope)),
          revision,
          title,
          alias,
          publicUrl: publicUrlOf(updated, scope.settings),
        };
      },
    };
  },
});
