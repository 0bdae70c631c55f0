import Type, { type Static, type TObject } from "typebox";
import { ArtifactAlias, assertAliasFree } from "../../domain/artifact/alias.ts";
import { VISIBILITIES } from "../../domain/artifact/kinds.ts";
import type { Draft } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { JsonObject, Line } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { FolderReference, unlockedFolder } from "../../readmodels/folder/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { TeamReference } from "../../readmodels/team/subject.ts";
import { TeamReferences, teamsNamed } from "../team/share.ts";

/** The input that every way of making an artifact takes. */
export const draftFields = {
  title: Line(500),
  alias: Type.Optional(ArtifactAlias),
  visibility: Type.Optional(Type.Enum(VISIBILITIES)),
  metadata: Type.Optional(JsonObject),
  star: Type.Optional(Type.Boolean()),
  teams: Type.Optional(TeamReferences),
  /** The team whose folder `folder` names. The artifact is shared with it too. */
  team: Type.Optional(TeamReference),
  folder: Type.Optional(FolderReference),
  parentArtifactId: Type.Optional(ArtifactReference),
  creatorContext: Type.Optional(Line(2000)),
  inputReferences: Type.Optional(Type.Array(Line(2000), { maxItems: 100 })),
};

export type DraftInput = Static<TObject<typeof draftFields>>;

/** Checks those fields against the present state, and resolves the names in them. */
export async function draftOf(input: DraftInput, scope: Scope<AccountCaller>): Promise<Draft> {
  const { title, alias, visibility = "link", metadata, creatorContext, inputReferences } = input;
  const ownerId = scope.caller.accountId;
  assertWithin(scope.settings.limits, "rowBytes", jsonBytes(metadata ?? {}), "metadata");
  if (alias) assertAliasFree(alias, await scope.world.one(Artifact, { ownerId, alias }));
  const folder = input.folder
    ? await unlockedFolder({ folder: input.folder, team: input.team }, scope)
    : undefined;
  const teams = [input.team, ...(input.teams ?? []), folder?.teamId].flatMap((name) => name ?? []);
  const parent = input.parentArtifactId
    ? await resolve(artifactSubject, input.parentArtifactId, scope)
    : undefined;
  return {
    ownerId,
    title,
    alias,
    visibility,
    metadata,
    creatorContext,
    inputReferences,
    starred: input.star,
    teams: await teamsNamed(teams, scope),
    folderId: folder?.id,
    parentId: parent?.id,
  };
}
