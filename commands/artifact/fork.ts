import Type from "typebox";
import { forkVersion, inherited } from "../../domain/artifact/fork.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { versionOf } from "../../readmodels/artifact/content.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { ArtifactView, artifactView } from "../../readmodels/artifact/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { draftFields, draftOf } from "./draft.ts";

const { title, alias, folder, visibility } = draftFields;

export const fork = write({
  name: "artifact.fork",
  summary: "Make your own copy of an artifact that you can read.",
  routes: ["POST /v0/artifacts/:artifact/fork"],
  access: "account",
  input: Fields({
    artifact: ArtifactReference,
    versionId: Type.Optional(Uuid),
    title: Type.Optional(title),
    alias,
    folder,
    visibility,
  }),
  output: ArtifactView,
  on: { artifact: artifactSubject },
  async decide({ input, subject: source }, scope) {
    const { world, mint } = scope;
    const draft = await draftOf({ ...inherited(source), ...input }, scope);
    const { artifactId, events } = forkVersion(draft, await versionOf(world, source, input.versionId), mint);
    return { events, answer: async () => artifactView(await referred(world, Artifact, artifactId), scope) };
  },
});
