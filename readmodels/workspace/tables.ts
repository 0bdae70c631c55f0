import { wordsToIndex } from "../../domain/search/words.ts";
import type { Note, NoteLink } from "../../domain/workspace/note.ts";
import type { Workspace } from "../../domain/workspace/state.ts";
import { WORDS_INDEX } from "../search/words.ts";
import { table } from "../table.ts";

export const workspaces = table<Workspace>("workspaces", {
  columns: {
    id: "uuid",
    slug: "text",
    ownerId: "text",
    teamId: "uuid",
    mountId: "uuid",
    name: "text",
    description: "text",
    maturityStates: "json",
    minBacklinks: "integer",
    roles: "jsonb",
    noteCount: "integer",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
    archivedAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(owner_id, slug)", "(team_id, slug)", "(mount_id)", "using gin (roles) with (fastupdate = off)"],
});

export const notes = table<Note>("notes", {
  columns: {
    id: "uuid",
    workspaceId: "uuid",
    slug: "text",
    kind: "text",
    title: "text",
    body: "text",
    maturity: "text",
    linkCount: "integer",
    backlinkCount: "integer",
    sourceArtifactId: "uuid",
    source: "json",
    createdBy: "text",
    editedBy: "text",
    byPerson: "boolean",
    createdAt: "timestamptz",
    updatedAt: "timestamptz",
    archivedAt: "timestamptz",
  },
  key: ["id"],
  computed: {
    name: "words",
    type: "tsvector",
    input: ({ title, body }) => wordsToIndex(`${title}\n${body}`),
    expression: "to_tsvector('english', coalesce(given.words, given.title || ' ' || given.body))",
  },
  indexes: ["(workspace_id, slug)", "(workspace_id, updated_at, id)", WORDS_INDEX],
});

export const noteLinks = table<NoteLink>("note_links", {
  columns: { id: "text", workspaceId: "uuid", fromId: "uuid", toId: "uuid", relation: "text" },
  key: ["id"],
  indexes: ["(from_id)", "(to_id)", "(workspace_id)"],
});
