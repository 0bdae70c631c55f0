import { ownsArtifact } from "../../domain/artifact/guards.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import {
  ItemSet,
  NoteArchived,
  NoteRestored,
  NotesLinked,
  NoteUnarchived,
  WorkspaceArchived,
  WorkspaceUnarchived,
} from "../../domain/workspace/events.ts";
import { Note, NoteLink } from "../../domain/workspace/note.ts";
import { assertRoom, hasRole, isActive } from "../../domain/workspace/rights.ts";
import { Workspace } from "../../domain/workspace/state.ts";
import { artifactSubject } from "../../readmodels/artifact/subject.ts";
import { workspaceSubject } from "../../readmodels/workspace/subject.ts";
import { type Aspect, aspect, GONE, guarded, presence, type Restoring, reverses } from "../undo/aspect.ts";
import { assertRoomFor, release } from "./items.ts";
import { unlinked } from "./links.ts";
import { admitWrite } from "./session.ts";

export const archival = aspect("archival", {
  entity: Workspace,
  value: (workspace) => !workspace || workspace.archivedAt !== null,
  open: (id, scope) => guarded(workspaceSubject, id, scope, hasRole("admin")),
  async restore({ id: workspaceId }, workspace, scope) {
    await admitWrite(workspace, scope);
    return workspace.archivedAt
      ? { does: "unarchive it", events: [WorkspaceUnarchived.of({ workspaceId })] }
      : { does: "archive it", events: [WorkspaceArchived.of({ workspaceId })] };
  },
});

/** An archived workspace takes a change if the same undo brings it back. */
async function writable(id: string, scope: Restoring) {
  const workspace = await guarded(workspaceSubject, id, scope, hasRole("editor"));
  if (!reverses(scope, archival, id)) enforce([isActive], workspace, scope);
  await admitWrite(workspace, scope);
  return workspace;
}

const textOf = ({ kind, title, body, maturity }: Note) => ({ kind, title, body, maturity });

/** One that did not exist is archived, and keeps its text. */
export const wording = aspect("text", {
  entity: Note,
  within: "workspace",
  value: (note) => (note ? { ...textOf(note), archived: note.archivedAt !== null } : null),
  open: writable,
  restore({ id: noteId, before, present }, { id: workspaceId, maturityStates }) {
    const named = { workspaceId, noteId };
    const archiving = present.archivedAt ? [] : [NoteArchived.of(named)];
    if (!before) return { does: "archive the note", events: archiving };
    if (before.maturity !== present.maturity && before.maturity && !maturityStates.includes(before.maturity))
      throw refuse("INVALID_FIELD", `The workspace no longer has the maturity ${before.maturity}.`);
    const { source, editedBy, byPerson } = before;
    const unchanged = JSON.stringify(textOf(before)) === JSON.stringify(textOf(present));
    return {
      does: "restore the note",
      events: [
        ...(unchanged ? [] : [NoteRestored.of({ ...named, ...textOf(before), source, editedBy, byPerson })]),
        ...(before.archivedAt ? archiving : present.archivedAt ? [NoteUnarchived.of(named)] : []),
      ],
    };
  },
});

export const linking = presence("link", {
  entity: NoteLink,
  within: "workspace",
  value: (link) => (link ? { relation: link.relation } : null),
  open: async (id, scope) => (await scope.world.get(Workspace, id)) && writable(id, scope),
  async restore({ before, present }, _workspace, { world }) {
    const removal = present ? [unlinked(present)] : [];
    if (!before) return { does: "remove the link", events: removal };
    const { id: _, ...link } = before;
    const [from, to] = [await world.get(Note, link.fromId), await world.get(Note, link.toId)];
    if (!from || !to) return { stays: GONE };
    if (!present) {
      assertRoom("links from a note", from.linkCount);
      assertRoom("links to a note", to.backlinkCount);
    }
    return { does: "restore the link", events: [...removal, NotesLinked.of(link)] };
  },
});

export const placement: Aspect<Artifact> = aspect("placement", {
  entity: Artifact,
  grants: true,
  value: (artifact, workspaceId) => artifact?.placements[workspaceId] ?? null,
  open: (id, scope) => guarded(artifactSubject, id, scope),
  async restore({ id: artifactId, key: workspaceId, before }, artifact, scope) {
    if (!(await scope.world.get(Workspace, workspaceId))) return { stays: GONE };
    const ownership = before?.placements[workspaceId] ?? null;
    const set = ItemSet.of({ workspaceId, artifactId, ownership });
    // An artifact's owner can always take it back.
    if (ownership || artifact.ownerId !== scope.caller.accountId) await writable(workspaceId, scope);
    if (!ownership) return { does: "take it out of a workspace", events: [set] };
    enforce([ownsArtifact], artifact, scope);
    if (!artifact.placements[workspaceId]) await assertRoomFor(artifact, workspaceId, scope);
    const workspaces = artifact.workspaces.filter(({ id }) => !reverses(scope, placement, artifactId, id));
    const released = ownership === "owned" ? await release({ ...artifact, workspaces }, scope) : [];
    return { does: "put it back in a workspace", events: [...released, set] };
  },
});
