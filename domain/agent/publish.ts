import { TEXT_MEDIA_TYPES } from "../artifact/kinds.ts";
import type { Artifact } from "../artifact/state.ts";
import { invalid } from "../errors.ts";
import type { Mint } from "../mint.ts";
import { assertColumns } from "../table/column.ts";
import { AgentCreated, AgentPublished } from "./events.ts";
import type { Manifest } from "./manifest.ts";
import type { Agent } from "./state.ts";

/** These words share the slug's place in a URL. */
const RESERVED_SLUGS = ["mine", "fork"];

/** Parts of a manifest that this server would accept and then not act on. */
const UNSUPPORTED_PARTS = [
  "commands",
  "connectionBindings",
  "inboundEmail",
  "memoryArtifacts",
  "themes",
  "tools",
  "workflowTables",
  "workspace",
  "workspaceBindings",
];

export function assertManifest(manifest: Manifest): void {
  const bad = (path: (string | number)[], problem: string) =>
    invalid(["manifest", ...path], problem, "INVALID_MANIFEST");

  if (RESERVED_SLUGS.includes(manifest.slug)) throw bad(["slug"], "is reserved");
  for (const [part, value] of Object.entries(manifest)) {
    if (UNSUPPORTED_PARTS.includes(part) && Object.keys(value ?? {}).length > 0) {
      throw bad([part], "is not supported by this server");
    }
  }
  const tables = manifest.memoryTables ?? [];
  if (tables.length > 0 && tables.filter((table) => table.default).length !== 1) {
    throw bad(["memoryTables"], "must have exactly one table with default: true");
  }
  tables.forEach(({ slug, schema }, index) => {
    if (tables.findIndex((table) => table.slug === slug) < index) {
      throw bad(["memoryTables", index, "slug"], `repeats ${slug}`);
    }
    assertColumns(schema, ["manifest", "memoryTables", index, "schema"]);
  });
}

/** The aliases of the owner's artifacts that a manifest names. */
export const aliasesIn = ({ brain, mountIntake }: Manifest) => [
  ...brain.artifacts.map((part) => part.alias),
  ...(mountIntake ? [mountIntake.starterArtifactAlias] : []),
];

export function publishAgent(
  manifest: Manifest,
  { ownerId, current, artifacts }: { ownerId: string; current?: Agent; artifacts: Artifact[] },
  mint: Mint,
) {
  const textId = (
    alias: string,
    path: (string | number)[],
    code: "BRAIN_ARTIFACT_NOT_FOUND" | "STARTER_ARTIFACT_NOT_FOUND",
  ) => {
    const found = artifacts.find((artifact) => artifact.alias === alias && artifact.type in TEXT_MEDIA_TYPES);
    if (!found)
      throw invalid(["manifest", ...path], `names ${alias}, but you have no such text artifact`, code);
    return found.id;
  };
  const brain = manifest.brain.artifacts.map(({ alias, role }, index) => ({
    alias,
    role,
    artifactId: textId(alias, ["brain", "artifacts", index, "alias"], "BRAIN_ARTIFACT_NOT_FOUND"),
  }));
  const starter = manifest.mountIntake?.starterArtifactAlias;
  const starterId = starter
    ? textId(starter, ["mountIntake", "starterArtifactAlias"], "STARTER_ARTIFACT_NOT_FOUND")
    : null;

  const agentId = current?.id ?? mint.id();
  return {
    agentId,
    events: [
      ...(current ? [] : [AgentCreated.of({ agentId, ownerId, slug: manifest.slug })]),
      AgentPublished.of({ agentId, version: (current?.version ?? 0) + 1, brain, starterId, manifest }),
    ],
  };
}
