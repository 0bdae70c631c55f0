import Type, { type Static } from "typebox";
import { Uuid } from "../schema.ts";
import type { Manifest } from "./manifest.ts";

/**
 * An artifact that an agent is made of. It is pinned by id at publish, so that one which later takes the alias
 * is never adopted.
 */
export const Part = Type.Object({
  kind: Type.Enum(["brain", "playbook", "starter", "theme-starter", "seed", "runbook", "surface"]),
  /** A brain's role, a playbook's command, a seed's logical alias or a surface's alias. Otherwise the kind. */
  key: Type.String(),
  alias: Type.String(),
  artifactId: Uuid,
});
export type Part = Static<typeof Part>;

interface HasParts {
  parts: Part[];
}

export const partsOfKind = ({ parts }: HasParts, kind: Part["kind"]) =>
  parts.filter((part) => part.kind === kind);

/** As in `partOf(agent, "starter")` or `partOf(agent, "playbook", command)`. */
export const partOf = (agent: HasParts, kind: Part["kind"], key: string = kind) =>
  partsOfKind(agent, kind).find((part) => part.key === key);

/** A place where a manifest names a part. */
export interface Mention extends Omit<Part, "artifactId"> {
  path: (string | number)[];
}

export function mentionsIn(manifest: Partial<Manifest>): Mention[] {
  const { brain, commands = [], memoryArtifacts = [], surfaces = [] } = manifest;
  const mention = (kind: Part["kind"], path: Mention["path"], alias?: string, key: string = kind) =>
    alias === undefined ? [] : [{ kind, key, alias, path }];
  return [
    ...(brain?.artifacts ?? []).map(({ alias, role }, index) =>
      mention("brain", ["brain", "artifacts", index, "alias"], alias, role),
    ),
    ...commands.map(({ name, playbook }, index) =>
      mention("playbook", ["commands", index, "playbook"], playbook, name),
    ),
    mention("starter", ["mountIntake", "starterArtifactAlias"], manifest.mountIntake?.starterArtifactAlias),
    mention("theme-starter", ["themes", "starterArtifactAlias"], manifest.themes?.starterArtifactAlias),
    ...memoryArtifacts.map(({ alias, logicalAlias }, index) =>
      alias === logicalAlias ? [] : mention("seed", ["memoryArtifacts", index, "alias"], alias, logicalAlias),
    ),
    mention("runbook", ["setupRunbook", "alias"], manifest.setupRunbook?.alias),
    ...surfaces.map(({ alias, htmlArtifactAlias }, index) =>
      mention("surface", ["surfaces", index, "htmlArtifactAlias"], htmlArtifactAlias, alias),
    ),
  ].flat();
}
