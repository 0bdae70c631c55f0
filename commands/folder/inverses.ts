import sql from "sql-template-tag";
import { ArtifactMoved } from "../../domain/artifact/events.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import * as events from "../../domain/folder/events.ts";
import { Folder } from "../../domain/folder/state.ts";
import { artifactSubject } from "../../readmodels/artifact/subject.ts";
import { folderOwner, unlockedFolder } from "../../readmodels/folder/subject.ts";
import { unpublishes } from "../agent/aspects.ts";
import { destinationOf, moveEvents } from "../artifact/move.ts";
import {
  type Aspect,
  aspect,
  guarded,
  NOTHING,
  presence,
  type Restoring,
  reverses,
  touch,
} from "../undo/aspect.ts";
import { inversesOf } from "../undo/inverse.ts";
import { assertSlugFree } from "./name.ts";

export const filing: Aspect<Artifact> = aspect("folder", {
  entity: Artifact,
  grants: true,
  value: (artifact) => artifact?.folderId ?? null,
  open: (id, scope) => guarded(artifactSubject, id, scope),
  async restore({ before }, artifact, scope) {
    if (!before || before.attachedTo) return NOTHING;
    const { folderId } = before;
    const remade = folderId && reverses(scope, folderSlug, folderId)?.before;
    if (folderId && !remade && !(await scope.world.get(Folder, folderId)))
      return { stays: "The folder that it was in has been deleted." };
    const moved = { does: "move it back", events: [ArtifactMoved.of({ artifactId: artifact.id, folderId })] };
    // Only publishing files an artifact in an agent's folder or takes it out, and so only the undo of that does.
    const ends = await scope.world.all(
      Folder,
      [folderId, artifact.folderId].flatMap((id) => id ?? []),
    );
    const ofAgent = [...ends.values()].find(({ kind }) => kind === "agent");
    if (ofAgent && !(await unpublishes(ofAgent.id, scope)))
      return { stays: "It is filed as its agent's present version has it." };
    if (ofAgent?.id === folderId) return moved;
    const to = remade || (await destinationOf(folderId, scope));
    if (ofAgent) return moved;
    const events = await moveEvents(artifact, to, scope);
    // Its teams are put back apart from its folder.
    return { ...moved, events: events.filter(({ type }) => type === ArtifactMoved.type) };
  },
});

/** What the same undo moves is in another folder afterwards. */
async function staysFilled(folderId: string, scope: Restoring): Promise<boolean> {
  const filed = await scope.world.query<{ id: string }>(
    sql`select id from artifacts where folder_id = ${folderId}`,
  );
  const moves = scope.planned(filing).filter(({ before }) => before);
  const leaving = new Set(moves.map(({ id }) => id));
  return filed.some(({ id }) => !leaving.has(id));
}

const folderSlug: Aspect<Folder> = presence("slug", {
  entity: Folder,
  value: (folder) => folder?.slug ?? null,
  open: async () => undefined,
  async restore({ id: folderId, before, present }, _opened, scope) {
    if ((before ?? present)?.kind !== "regular") return NOTHING;
    if (present) await unlockedFolder({ folder: folderId }, scope);
    if (!before) {
      if (await staysFilled(folderId, scope)) return { stays: "The folder holds artifacts." };
      return { does: "delete the folder", events: [events.FolderDeleted.of({ folderId })] };
    }
    const { slug, kind, teamId } = before;
    const owner = await folderOwner(teamId ?? undefined, scope);
    const holder = await scope.world.one(Folder, { ...owner, slug });
    const change = holder && reverses(scope, folderSlug, holder.id);
    const freed = change && (change.before || !(await staysFilled(change.id, scope)));
    if (!freed) await assertSlugFree(slug, owner, scope.world);
    return present
      ? { does: "restore its slug", events: [events.FolderRenamed.of({ folderId, slug })] }
      : {
          does: "make the folder again",
          events: [events.FolderCreated.of({ folderId, ...owner, slug, kind })],
        };
  },
});

const ofFolder = ({ folderId }: { folderId: string }) => touch(folderSlug, folderId);

export const folderInverses = inversesOf(events, {
  FolderCreated: ofFolder,
  FolderRenamed: ofFolder,
  FolderDeleted: ofFolder,
});
