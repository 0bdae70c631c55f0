import Type from "typebox";
import { mentionsIn } from "../../domain/agent/parts.ts";
import { Count, Nullable, Uuid } from "../../domain/schema.ts";
import { currentVersion } from "../artifact/content.ts";
import { read } from "../operation.ts";
import { review, Submission } from "./review.ts";

const Path = Type.Array(Type.Union([Type.String(), Type.Integer()]));

export const validate = read({
  name: "agent.validate",
  summary:
    "Run every check of a publish, and store nothing. A manifest that fails is a verdict, not an error.",
  routes: ["POST /v0/agents/validate"],
  access: "account",
  input: Submission,
  output: Type.Object({
    ok: Type.Boolean(),
    slug: Nullable(Type.String()),
    errors: Type.Array(Type.Object({ code: Type.String(), message: Type.String(), path: Path })),
    warnings: Type.Array(Type.String()),
    resolved: Type.Object({
      brainArtifacts: Type.Array(Type.Object({ alias: Type.String(), publicId: Uuid })),
      /** Every place that names an artifact, with what it would be pinned to. */
      artifacts: Type.Array(
        Type.Object({
          alias: Type.String(),
          path: Path,
          publicId: Nullable(Uuid),
          sha256: Nullable(Type.String()),
        }),
      ),
      memoryTablesCount: Count,
      memoryArtifactsCount: Count,
      workflowTablesCount: Count,
    }),
  }),
  async handle(submission, scope) {
    const { manifest, parts, errors, warnings } = await review(submission, scope);
    const artifacts = mentionsIn(manifest).map(async ({ alias, path }) => {
      const publicId = parts.find((part) => part.alias === alias)?.artifactId ?? null;
      return {
        alias,
        path,
        publicId,
        sha256: publicId && (await currentVersion(scope.world, publicId)).sha256,
      };
    });
    const brain = parts.filter(({ kind }) => kind === "brain");
    return {
      ok: errors.length === 0,
      slug: manifest.slug ?? null,
      errors,
      warnings,
      resolved: {
        brainArtifacts: brain.map(({ alias, artifactId }) => ({ alias, publicId: artifactId })),
        artifacts: await Promise.all(artifacts),
        memoryTablesCount: manifest.memoryTables?.length ?? 0,
        memoryArtifactsCount: manifest.memoryArtifacts?.length ?? 0,
        workflowTablesCount: manifest.workflowTables?.length ?? 0,
      },
    };
  },
});
