import Type from "typebox";
import { ArtifactAlias, assertAliasFree } from "../../domain/artifact/alias.ts";
import { mayEdit, ownsArtifact } from "../../domain/artifact/guards.ts";
import { VISIBILITIES } from "../../domain/artifact/kinds.ts";
import { changesTo, type Patch, patchArtifact } from "../../domain/artifact/patch.ts";
import type { SharedArtifact } from "../../domain/artifact/rights.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { invalid } from "../../domain/errors.ts";
import { assertFitsPublicAsset } from "../../domain/file/public-asset.ts";
import { enforce } from "../../domain/guard.ts";
import { assertRevision, ExpectedRevision } from "../../domain/revision.ts";
import { Fields, JsonObject, Line, Nullable } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { ArtifactView, artifactView } from "../../readmodels/artifact/view.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { Destination, destinationOf, moveEvents } from "./move.ts";

export const patch = write({
  name: "artifact.patch",
  summary: "Change an artifact's details or its folder, without adding a version.",
  routes: ["PATCH /v0/artifacts/:artifact"],
  access: "account",
  input: Fields({
    artifact: ArtifactReference,
    title: Type.Optional(Line(500)),
    description: Type.Optional(Nullable(Type.String({ maxLength: 2000 }))),
    alias: Type.Optional(Nullable(ArtifactAlias)),
    metadata: Type.Optional(Nullable(JsonObject)),
    visibility: Type.Optional(Type.Enum(VISIBILITIES)),
    folderId: Destination,
    expectedRevision: ExpectedRevision,
  }),
  output: ArtifactView,
  on: { artifact: artifactSubject },
  guards: [mayEdit],
  prepare({ artifact: _, expectedRevision: __, ...fields }, { settings }) {
    if (Object.keys(fields).length === 0) throw invalid([], "must have a field to change");
    assertWithin(settings.limits, "rowBytes", jsonBytes(fields.metadata ?? {}), "metadata");
  },
  async decide({ input, subject: artifact }, scope) {
    assertRevision(artifact, input.expectedRevision);
    const events = await patchEvents(artifact, input, scope);
    if (input.folderId !== undefined)
      events.push(...(await moveEvents(artifact, await destinationOf(input.folderId, scope), scope)));
    return {
      events,
      answer: async () => artifactView(await referred(scope.world, Artifact, artifact.id), scope),
    };
  },
});

/** Whoever may edit an artifact may describe it, but only its owner says who can find it. */
export async function patchEvents(artifact: SharedArtifact, given: Patch, scope: Scope) {
  const changes = changesTo(artifact, given);
  const { alias, visibility } = changes;
  if (Object.keys(changes).length > 0) enforce([mayEdit], artifact, scope);
  if (alias !== undefined || visibility) enforce([ownsArtifact], artifact, scope);
  if (artifact.publicAsset) assertFitsPublicAsset({ type: artifact.type, visibility });
  if (alias) assertAliasFree(alias, await scope.world.one(Artifact, { ownerId: artifact.ownerId, alias }));
  return patchArtifact(artifact, changes);
}
