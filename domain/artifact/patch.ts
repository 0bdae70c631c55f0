import type { NewEvent } from "../event.ts";
import { lineOrNull } from "../text.ts";
import { ArtifactPatched } from "./events.ts";
import { artifactTitle } from "./publish.ts";
import type { Artifact } from "./state.ts";

export type Patch = Partial<Pick<Artifact, "title" | "description" | "alias" | "metadata" | "visibility">>;

/** Those of the fields given that differ from the artifact's, in the form in which they are kept. */
export function changesTo(
  artifact: Artifact,
  { title, description, alias, metadata, visibility }: Patch,
): Patch {
  const given: Patch = {
    title: title && artifactTitle(artifact.type, title),
    description: description === undefined ? undefined : lineOrNull("description", description),
    alias,
    metadata,
    visibility,
  };
  return Object.fromEntries(
    Object.entries(given).filter(
      ([field, value]) =>
        value !== undefined && JSON.stringify(value) !== JSON.stringify(Reflect.get(artifact, field)),
    ),
  );
}

export const patchArtifact = ({ id }: Artifact, changes: Patch): NewEvent[] =>
  Object.keys(changes).length > 0 ? [ArtifactPatched.of({ artifactId: id, ...changes })] : [];
