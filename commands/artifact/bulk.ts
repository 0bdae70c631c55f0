import Type, { type Static } from "typebox";
import { ownsArtifact } from "../../domain/artifact/guards.ts";
import { BULK_ACTIONS } from "../../domain/artifact/kinds.ts";
import { archiveArtifact, deleteArtifact } from "../../domain/artifact/lifecycle.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import { invalid, Refusal } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import type { Folder } from "../../domain/folder/state.ts";
import { enforce } from "../../domain/guard.ts";
import { Count, Fields } from "../../domain/schema.ts";
import { assertWithin } from "../../domain/settings.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { withUsage } from "../../readmodels/artifact/usage.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { write } from "../operation.ts";
import { orRefusal } from "../or-refusal.ts";
import { mayDelete } from "./delete.ts";
import { Destination, destinationOf, moveEvents } from "./move.ts";

const Failed = Type.Object({ publicId: Type.String(), error: Type.String(), message: Type.String() });

type Action = (artifact: Artifact, to: Folder | null, scope: Scope) => Promise<NewEvent[]>;

const actions: Record<(typeof BULK_ACTIONS)[number], Action> = {
  move: moveEvents,
  async archive(artifact, _to, scope) {
    enforce([ownsArtifact], artifact, scope);
    return archiveArtifact(artifact);
  },
  async delete(artifact, _to, scope) {
    enforce(mayDelete, await withUsage(artifact, scope.world), scope);
    return deleteArtifact(artifact);
  },
};

export const bulk = write({
  name: "artifact.bulk",
  summary: "Move, archive or delete many artifacts in one commit. Each succeeds or fails by itself.",
  routes: ["POST /v0/artifacts/bulk"],
  access: "account",
  input: Fields({
    action: Type.Enum(BULK_ACTIONS),
    publicIds: Type.Array(ArtifactReference, { minItems: 1 }),
    folderId: Destination,
  }),
  output: Type.Object({
    action: Type.Enum(BULK_ACTIONS),
    requested: Count,
    succeeded: Count,
    failed: Type.Array(Failed),
    failed_count: Count,
  }),
  prepare({ action, publicIds, folderId }, { settings }) {
    assertWithin(settings.limits, "idsPerBulk", publicIds.length, "publicIds");
    if (action === "move" && folderId === undefined)
      throw invalid("folderId", "is required, or null to unfile");
    if (action !== "move" && folderId !== undefined) throw invalid("folderId", "is only for a move");
  },
  async decide({ input: { action, publicIds, folderId = null } }, scope) {
    const to = await destinationOf(folderId, scope);
    // An artifact that is named twice, by id and by alias, is still acted on once.
    const eventsById = new Map<string, NewEvent[]>();
    const failed: Static<typeof Failed>[] = [];
    for (const publicId of publicIds) {
      const outcome = await orRefusal(async () => {
        const artifact = await resolve(artifactSubject, publicId, scope);
        eventsById.set(artifact.id, await actions[action](artifact, to, scope));
      });
      if (outcome instanceof Refusal)
        failed.push({ publicId, error: outcome.code, message: outcome.message });
    }
    const requested = publicIds.length;
    const counts = { requested, succeeded: requested - failed.length, failed_count: failed.length };
    return { events: [...eventsById.values()].flat(), answer: () => ({ action, ...counts, failed }) };
  },
});
