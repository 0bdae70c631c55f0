import Type from "typebox";
import { mayEdit, takesVersions } from "../../domain/artifact/guards.ts";
import { TEXT_TYPES, type TextType } from "../../domain/artifact/kinds.ts";
import { addVersion } from "../../domain/artifact/publish.ts";
import { Artifact, Version } from "../../domain/artifact/state.ts";
import { ExpectedRevision } from "../../domain/revision.ts";
import { Count, Fields, Line } from "../../domain/schema.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { VersionView, versionView } from "../../readmodels/artifact/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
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
    expectedRevision: ExpectedRevision,
  }),
  output: Type.Object({ ...VersionView.properties, revision: Count }),
  on: { artifact: artifactSubject },
  guards: [mayEdit, takesVersions],
  explains: ["artifact"],
  prepare: (input, scope) => storeText("content", input.content, scope),
  decide({ input, subject: artifact, prepared: content }, scope) {
    const { world, mint } = scope;
    const type = input.type ?? (artifact.type as TextType);
    const { versionId, events } = addVersion(artifact, { ...input, type, content }, mint);
    return {
      events,
      answer: async () => ({
        ...(await versionView(await referred(world, Version, versionId), scope)),
        revision: (await referred(world, Artifact, artifact.id)).revision,
      }),
    };
  },
});
