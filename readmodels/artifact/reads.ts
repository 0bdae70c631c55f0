import sql from "sql-template-tag";
import Type from "typebox";
import { Count, Fields, PageSize, Uuid } from "../../domain/schema.ts";
import { attributed, writerOf } from "../author.ts";
import { downloadOf } from "../file/download.ts";
import { At } from "../history/at.ts";
import { Bytes, read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { resolve } from "../subject.ts";
import { versionOf } from "./content.ts";
import { diff } from "./diff.ts";
import { list } from "./list.ts";
import { artifactAt } from "./past.ts";
import { starred } from "./starred.ts";
import { stats } from "./stats.ts";
import { ArtifactReference, artifactSubject } from "./subject.ts";
import { ArtifactView, artifactView, type VersionSummary, VersionView, versionView } from "./view.ts";

const get = read({
  name: "artifact.get",
  summary: "Show an artifact's details.",
  routes: ["GET /v0/artifacts/:artifact"],
  access: "anyone",
  input: Fields({ artifact: ArtifactReference, at: At }),
  output: ArtifactView,
  handle: async (input, scope) => artifactView(await artifactAt(input, scope), scope),
});

const cat = read({
  name: "artifact.cat",
  summary: "Answer an artifact's bytes.",
  routes: ["GET /v0/artifacts/:artifact/versions/:version/content", "GET /v0/artifacts/:artifact/content"],
  access: "anyone",
  input: Fields({ artifact: ArtifactReference, version: Type.Optional(Uuid), at: At }),
  output: Bytes,
  async handle(input, scope) {
    const artifact = await artifactAt(input, scope);
    const version = await versionOf(scope.world, artifact, input.version);
    return downloadOf(artifact, version, scope.blobs, {
      attributed: await attributed(writerOf(version), scope),
    });
  },
});

const listVersions = read({
  name: "artifact.versions",
  summary: "List an artifact's versions, newest first.",
  routes: ["GET /v0/artifacts/:artifact/versions"],
  access: "anyone",
  input: Fields({ artifact: ArtifactReference, before: Type.Optional(Count), limit: PageSize(1000, 1000) }),
  output: Type.Array(VersionView),
  async handle({ artifact: reference, before, limit = 1000 }, scope) {
    const artifact = await resolve(artifactSubject, reference, scope);
    const found = await scope.world.query<VersionSummary>(sql`
      select id, artifact_id as "artifactId", version, mime_type as "mimeType", size_bytes as "sizeBytes",
        sha256, description, created_by as "createdBy", actor, created_at as "createdAt",
        creator_context as "creatorContext", redacted_at as "redactedAt",
        redaction_reason as "redactionReason"
      from versions
      where artifact_id = ${artifact.id} ${andIf(before, sql`version < ${before}::bigint`)}
      order by version desc
      limit ${limit}`);
    return Promise.all(found.map((version) => versionView(version, scope)));
  },
});

const getVersion = read({
  name: "artifact.version",
  summary: "Show one version of an artifact.",
  routes: ["GET /v0/artifacts/:artifact/versions/:version"],
  access: "anyone",
  input: Fields({ artifact: ArtifactReference, version: Uuid }),
  output: VersionView,
  async handle(input, scope) {
    const artifact = await resolve(artifactSubject, input.artifact, scope);
    return versionView(await versionOf(scope.world, artifact, input.version), scope);
  },
});

export const artifactReads = [get, cat, list, listVersions, getVersion, diff, starred, stats];
