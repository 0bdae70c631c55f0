import Type from "typebox";
import { forkVersion, inherited, withLaterColumns } from "../../domain/artifact/fork.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { invalid } from "../../domain/errors.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { versionOf } from "../../readmodels/artifact/content.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { ArtifactView, artifactView } from "../../readmodels/artifact/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { missing } from "../../readmodels/subject.ts";
import { write } from "../operation.ts";
import { copyTable, discardFilled, fillUnlessRefused, publishFilled } from "../table/fill.ts";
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
  /** A table's rows are copied first, out of sight. Refusals are left for the decision to make. */
  async prepare({ artifact, versionId, ...input }, scope) {
    const source = await artifactSubject.find(artifact, scope);
    if (source?.type !== "table") return undefined;
    if (versionId) throw invalid("versionId", "cannot be given for a table, which has no versions");
    const draft = () => draftOf({ ...inherited(source), ...input }, scope);
    return { sourceId: source.id, ...(await fillUnlessRefused(draft, () => copyTable(source, scope))) };
  },
  discard: async (copy, scope) => copy && discardFilled(copy, scope),
  async decide({ input, subject: source, prepared: copy }, scope) {
    const { world, mint } = scope;
    if (copy && copy.sourceId !== source.id) throw missing(artifactSubject, copy.sourceId);
    const draft = await draftOf({ ...inherited(source), ...input }, scope);
    const { artifactId, events } = copy
      ? await publishFilled(draft, { ...copy, columns: withLaterColumns(copy.columns, source) }, scope)
      : forkVersion(draft, await versionOf(world, source, input.versionId), mint);
    return { events, answer: async () => artifactView(await referred(world, Artifact, artifactId), scope) };
  },
});
