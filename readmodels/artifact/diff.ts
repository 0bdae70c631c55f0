import Type from "typebox";
import { Diff, diffRows, diffWords } from "../../domain/artifact/diff.ts";
import type { ArtifactType } from "../../domain/artifact/kinds.ts";
import { Count, Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { assertWithin } from "../../domain/settings.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { textOf, versionOf } from "./content.ts";
import { versionBefore } from "./history.ts";
import { ArtifactReference, artifactSubject } from "./subject.ts";

/** Comparing holds the event loop, and its cost grows with the square of what changed. */
const TIME_LIMIT_MS = 200;

const STRATEGIES: Partial<Record<ArtifactType, typeof diffWords>> = {
  markdown: diffWords,
  html: diffWords,
  code: diffWords,
  text: diffWords,
  json: diffWords,
  csv: diffRows,
};

export const diff = read({
  name: "artifact.diff",
  summary: "Compare a version with the one before it, or with `base`: by word, or by row for CSV.",
  routes: ["GET /v0/artifacts/:artifact/versions/:version/diff", "GET /v0/artifacts/:artifact/diff"],
  access: "anyone",
  input: Fields({ artifact: ArtifactReference, version: Type.Optional(Uuid), base: Type.Optional(Uuid) }),
  output: Type.Object({ version: Nullable(Count), baseVersion: Nullable(Count), payload: Nullable(Diff) }),
  async handle(input, scope) {
    const { world, blobs, settings } = scope;
    const artifact = await resolve(artifactSubject, input.artifact, scope);
    if (artifact.type === "table") return { version: null, baseVersion: null, payload: null };
    const target = await versionOf(world, artifact, input.version);
    const base = await (input.base ? versionOf(world, artifact, input.base) : versionBefore(target, world));
    const numbers = { version: target.version, baseVersion: base?.version ?? null };
    const compare = STRATEGIES[target.type];
    if (!base || !compare || !STRATEGIES[base.type]) return { ...numbers, payload: null };

    assertWithin(settings.limits, "diffBytes", Math.max(base.sizeBytes, target.sizeBytes), "version");
    const [before, after] = await Promise.all([textOf(base, blobs), textOf(target, blobs)]);
    const deadline = performance.now() + TIME_LIMIT_MS;
    return { ...numbers, payload: compare(before, after, () => deadline - performance.now()) };
  },
});
