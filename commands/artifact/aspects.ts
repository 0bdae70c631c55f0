import { contentOf } from "../../domain/artifact/content.ts";
import { ArtifactStarred, ArtifactUnstarred, VersionAdded } from "../../domain/artifact/events.ts";
import { ownsArtifact } from "../../domain/artifact/guards.ts";
import { archiveArtifact, unarchiveArtifact } from "../../domain/artifact/lifecycle.ts";
import { type Patch, patchArtifact } from "../../domain/artifact/patch.ts";
import { Star } from "../../domain/artifact/star.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Version } from "../../domain/artifact/version.ts";
import { enforce } from "../../domain/guard.ts";
import { ArtifactUnshared } from "../../domain/team/events.ts";
import { shareWith } from "../../domain/team/share.ts";
import { Team } from "../../domain/team/state.ts";
import { artifactSubject } from "../../readmodels/artifact/subject.ts";
import { isDocument } from "../../readmodels/artifact/usage.ts";
import { resolve } from "../../readmodels/subject.ts";
import { editable } from "../memory/editable.ts";
import { teamsNamed } from "../team/share.ts";
import { type Aspect, aspect, GONE, guarded, NOTHING, presence, reverses } from "../undo/aspect.ts";
import { patchEvents } from "./patch.ts";

/** One that did not exist is archived. What a mount cannot do without is left, and emptied of the run's work. */
export const archival = aspect("archival", {
  entity: Artifact,
  value: (artifact) => !artifact || artifact.archivedAt !== null,
  open: (id, scope) => guarded(artifactSubject, id, scope),
  async restore({ before }, artifact, scope) {
    if (!before && artifact.attachedTo) {
      if (!(await isDocument(artifact, scope.world))) return NOTHING;
      if (artifact.ownerId !== scope.caller.accountId) return { stays: "The team's mount keeps it." };
    }
    enforce([ownsArtifact], artifact, scope);
    return artifact.archivedAt
      ? { does: "unarchive it", events: unarchiveArtifact(artifact) }
      : { does: "archive it", events: archiveArtifact(artifact) };
  },
});

/** An earlier version comes back as a new one, which counts as the same as the one that it is a copy of. */
export const currentVersion = aspect("version", {
  entity: Artifact,
  async value(artifact, _key, world) {
    const id = artifact?.currentVersionId;
    return id ? ((await world.get(Version, id))?.copyOf ?? id) : null;
  },
  open: editable,
  async restore({ before }, { id: artifactId, lastVersion }, { world, mint }) {
    if (!before?.currentVersionId) return NOTHING;
    const earlier = await world.get(Version, before.currentVersionId);
    if (!earlier || earlier.redactedAt) return { stays: GONE };
    const restored = VersionAdded.of({
      artifactId,
      versionId: mint.id(),
      version: lastVersion + 1,
      type: earlier.type,
      mimeType: earlier.mimeType,
      copy: { of: earlier.copyOf ?? earlier.id, createdBy: earlier.createdBy, actor: earlier.actor },
      content: contentOf(earlier),
      description: `Restores version ${earlier.version}`,
      creatorContext: null,
    });
    return { does: `restore version ${earlier.version}`, events: [restored] };
  },
});

const detailOf = (field: keyof Patch): Aspect<Artifact> => {
  const detail: Aspect<Artifact> = aspect(field, {
    entity: Artifact,
    value: (artifact) => artifact?.[field] ?? null,
    open: (id, scope) => guarded(artifactSubject, id, scope),
    async restore({ before }, artifact, scope) {
      if (!before) return NOTHING;
      const earlier: Patch = { [field]: before[field] };
      const { ownerId } = artifact;
      const holder = earlier.alias && (await scope.world.one(Artifact, { ownerId, alias: earlier.alias }));
      // An alias that this undo takes from another artifact is free.
      const freed = holder && reverses(scope, detail, holder.id)?.before;
      if (freed) enforce([ownsArtifact], artifact, scope);
      const events = freed ? patchArtifact(artifact, earlier) : await patchEvents(artifact, earlier, scope);
      return { does: `restore its ${field}`, events };
    },
  });
  return detail;
};

export const details = (["title", "description", "metadata", "alias", "visibility"] as const).map(detailOf);

export const sharing = aspect("sharing", {
  entity: Artifact,
  grants: true,
  value: (artifact, teamId) => artifact?.teamIds.includes(teamId) ?? false,
  open: (id, scope) => guarded(artifactSubject, id, scope, ownsArtifact),
  async restore({ key: teamId }, artifact, scope) {
    if (artifact.teamIds.includes(teamId))
      return {
        does: "stop sharing it with a team",
        events: [ArtifactUnshared.of({ artifactId: artifact.id, teamId })],
      };
    if (!(await scope.world.get(Team, teamId))) return { stays: "The team has been deleted." };
    return {
      does: "share it with a team again",
      events: shareWith(artifact, await teamsNamed([teamId], scope)),
    };
  },
});

export const starring = presence("star", {
  entity: Star,
  value: (star) => star !== undefined,
  open: async () => undefined,
  async restore({ before, present }, _opened, scope) {
    const { accountId = "", artifactId = "" } = before ?? present ?? {};
    if (!(await scope.world.get(Artifact, artifactId))) return { stays: GONE };
    if (accountId !== scope.caller.accountId) return { stays: "The star is another account's." };
    if (present)
      return { does: "take the star off", events: [ArtifactUnstarred.of({ accountId, artifactId })] };
    await resolve(artifactSubject, artifactId, scope);
    return { does: "star it again", events: [ArtifactStarred.of({ accountId, artifactId })] };
  },
});
