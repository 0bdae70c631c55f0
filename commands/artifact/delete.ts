import Type from "typebox";
import { VersionDeleted } from "../../domain/artifact/events.ts";
import { ownsArtifact, takesVersions } from "../../domain/artifact/guards.ts";
import { deleteArtifact, hasOtherVersions, isUnused } from "../../domain/artifact/lifecycle.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { versionOf } from "../../readmodels/artifact/content.ts";
import { versionBefore } from "../../readmodels/artifact/history.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { usedArtifactSubject } from "../../readmodels/artifact/usage.ts";
import { write } from "../operation.ts";

export const mayDelete = [ownsArtifact, isUnused];

export const remove = write({
  name: "artifact.delete",
  summary: "Erase an artifact for good, with all its versions or rows.",
  routes: ["DELETE /v0/artifacts/:artifact"],
  access: "account",
  input: Fields({ artifact: ArtifactReference }),
  output: Type.Object({ id: Uuid, deleted: Type.Boolean() }),
  on: { artifact: usedArtifactSubject },
  guards: mayDelete,
  decide: ({ subject }) => ({
    events: deleteArtifact(subject),
    answer: () => ({ id: subject.id, deleted: true }),
  }),
});

export const removeVersion = write({
  name: "artifact.delete-version",
  summary: "Erase one version of an artifact for good.",
  routes: ["DELETE /v0/artifacts/:artifact/versions/:version"],
  access: "account",
  input: Fields({ artifact: ArtifactReference, version: Uuid }),
  output: Type.Object({ artifactId: Uuid, versionId: Uuid, deleted: Type.Boolean() }),
  on: { artifact: artifactSubject },
  guards: [ownsArtifact, takesVersions, hasOtherVersions],
  async decide({ input, subject: artifact }, { world }) {
    const version = await versionOf(world, artifact, input.version);
    const ids = { artifactId: artifact.id, versionId: version.id };
    const next = version.id === artifact.currentVersionId && (await versionBefore(version, world));
    const successor = next ? { versionId: next.id, type: next.type, mimeType: next.mimeType } : null;
    return { events: [VersionDeleted.of({ ...ids, successor })], answer: () => ({ ...ids, deleted: true }) };
  },
});
