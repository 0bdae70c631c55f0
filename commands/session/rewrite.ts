import Type from "typebox";
import { addVersion } from "../../domain/artifact/publish.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { layerOf } from "../../domain/memory/layers.ts";
import { assertFits, maxBytesOf } from "../../domain/memory/size.ts";
import { ExpectedRevision } from "../../domain/revision.ts";
import { Count, Fields, Line, Nullable, Uuid } from "../../domain/schema.ts";
import { MemoryRewritten } from "../../domain/session/events.ts";
import { type Sitting, sessionIsLive } from "../../domain/session/guards.ts";
import { plural } from "../../domain/text.ts";
import { textIn } from "../../readmodels/memory/layers.ts";
import type { World } from "../../readmodels/scope.ts";
import { SessionToken, sessionSubject } from "../../readmodels/session/subject.ts";
import { storeText } from "../artifact/store.ts";
import { write } from "../operation.ts";

export const rewrite = write({
  name: "agent.rewrite-artifact",
  summary: "Replace the text of one of a session's memory artifacts, as its next version.",
  routes: ["POST /v0/agent-sessions/:token/artifact-rewrites"],
  access: "account",
  bulky: true,
  input: Fields({
    token: SessionToken,
    alias: Line(128),
    content: Type.String(),
    expectedRevision: ExpectedRevision,
  }),
  output: Type.Object({
    alias: Type.String(),
    artifactId: Uuid,
    version: Count,
    revision: Count,
    rewritesLeft: Nullable(Count),
  }),
  on: { token: sessionSubject },
  guards: sessionIsLive,
  runOf: ({ run }) => run.id,
  prepare: ({ content }, scope) => storeText("content", content, scope),
  async decide({ input: { alias, expectedRevision }, subject, prepared: content }, { world, mint }) {
    const { declared, artifact } = await memoryArtifact(subject, alias, world);
    const { id: artifactId, lastVersion, revision } = artifact;
    assertFits("content", content.sizeBytes, maxBytesOf(declared));
    const most = declared.rewriteRateLimit?.perSessionMax;
    const done = subject.session.rewrites[artifactId] ?? 0;
    if (most !== undefined && done >= most)
      throw refuse("REWRITE_LIMIT_REACHED", `${alias} allows a session ${plural(most, "rewrite")}.`);

    const { events } = addVersion(artifact, { type: "markdown", content, expectedRevision }, mint);
    const rewritesLeft = most === undefined ? null : most - done - 1;
    return {
      events: [...events, MemoryRewritten.of({ tokenDigest: subject.session.id, artifactId })],
      answer: () => ({ alias, artifactId, version: lastVersion + 1, revision: revision + 1, rewritesLeft }),
    };
  },
});

async function memoryArtifact({ agent, mount, session }: Sitting, alias: string, world: World) {
  const missing = (problem: string) => invalid("alias", problem, "MEMORY_ARTIFACT_NOT_FOUND");
  const texts = agent.manifest.memoryArtifacts ?? [];
  const declared = texts.find(({ logicalAlias }) => logicalAlias === alias);
  if (!declared) {
    const aliases = texts.map(({ logicalAlias }) => logicalAlias).join(", ");
    throw missing(`must be a memory artifact of ${agent.slug}, which has ${aliases || "none"}`);
  }
  const layer = layerOf(mount, session.accountId, declared.scope);
  if (!layer) throw missing("names team memory, and this mount is personal");
  const artifact = await textIn(world, layer, declared);
  if (!artifact) throw missing("names memory that is newer than this session");
  return { declared, artifact };
}
