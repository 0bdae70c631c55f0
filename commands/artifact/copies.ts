import { VersionDeleted, VersionRedacted } from "../../domain/artifact/events.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Version } from "../../domain/artifact/version.ts";
import { refuse } from "../../domain/errors.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { cascade } from "../cascade.ts";

type Named = { artifactId: string; versionId: string };

const copiesOf = ({ artifactId, versionId }: Named, world: World) =>
  world.find(Version, { artifactId, copyOf: versionId, redactedAt: null });

const redacted = (copies: Version[], reason: string) =>
  copies.map(({ artifactId, id }) => VersionRedacted.of({ artifactId, versionId: id, reason }));

/** The versions that an undo made of an earlier one are erased with it. */
export const copiesGoWithVersion = [
  cascade(VersionRedacted, async (erased, world) => redacted(await copiesOf(erased, world), erased.reason)),
  cascade(VersionDeleted, async (erased, world) => {
    const copies = await copiesOf(erased, world);
    const { currentVersionId } = await referred(world, Artifact, erased.artifactId);
    // Whoever prunes an old version does not mean to empty the artifact.
    if (copies.some(({ id }) => id === currentVersionId))
      throw refuse("VERSION_RESTORED", "An undo has made that version's content the current one again.");
    return redacted(copies, "The version that it restored was deleted.");
  }),
];
