import { Readable } from "node:stream";
import Type from "typebox";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { Count, Fields, isUuid, Reference, Uuid } from "../../domain/schema.ts";
import { versionOf } from "../artifact/content.ts";
import { artifactAt } from "../artifact/past.ts";
import { ArtifactReference, artifactSubject } from "../artifact/subject.ts";
import { At } from "../history/at.ts";
import { Bytes, Download, read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { asCsv } from "../table/export.ts";
import { downloadOf } from "./download.ts";
import { Paging, TextPage, textPage } from "./text-page.ts";

const page = read({
  name: "artifact.read",
  summary: "Read a page of an artifact's text, or of the text in a PDF or DOCX.",
  routes: ["GET /v0/artifacts/:artifact/text"],
  access: "anyone",
  input: Fields({
    artifact: ArtifactReference,
    version: Type.Optional(Uuid),
    at: At,
    ...Paging,
    extract: Type.Optional(Type.Boolean({ description: "Read the text in a PDF or DOCX." })),
  }),
  output: TextPage,
  async handle(input, scope) {
    const artifact = await artifactAt(input, scope);
    return textPage(await versionOf(scope.world, artifact, input.version), input, scope);
  },
});

const asset = read({
  name: "artifact.asset",
  summary: "Answer a public asset's bytes, for any page to embed and any cache to keep.",
  routes: ["GET /v0/assets/:id/:version"],
  access: "anyone",
  crossOrigin: true,
  input: Fields({ id: Reference("A public asset's id."), version: Uuid }),
  output: Bytes,
  async handle({ id, version }, { world, blobs }) {
    const artifact = isUuid(id) ? await world.get(Artifact, id) : undefined;
    if (!artifact?.publicAsset) throw refuse("NOT_FOUND", `There is no public asset ${id}.`);
    return downloadOf(artifact, await versionOf(world, artifact, version), blobs, { cacheable: true });
  },
});

const open = read({
  name: "artifact.open",
  summary: "Answer an artifact's content, and a table as CSV. A client that prefers HTML gets its page.",
  routes: ["GET /s/:artifact"],
  access: "anyone",
  input: Fields({ artifact: ArtifactReference }),
  output: Bytes,
  async handle(input, scope) {
    const artifact = await resolve(artifactSubject, input.artifact, scope);
    if (artifact.type === "table")
      return new Download(
        "text/csv; charset=utf-8",
        Readable.from(asCsv(scope.world, artifact), { objectMode: false }),
      );
    return downloadOf(artifact, await versionOf(scope.world, artifact), scope.blobs);
  },
});

const uploadLimit = read({
  name: "artifact.upload-limit",
  summary: "Say how large an upload may be.",
  routes: ["GET /v0/uploads/limit"],
  access: "anyone",
  input: Fields({}),
  output: Type.Object({ uploadBytes: Count }),
  handle: async (_input, { settings }) => ({ uploadBytes: settings.limits.uploadBytes }),
});

export const fileReads = [page, asset, open, uploadLimit];
