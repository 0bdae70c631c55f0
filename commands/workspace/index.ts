import { remove } from "./delete.ts";
import { addItem, removeItem } from "./items.ts";
import { archive, create, unarchive } from "./lifecycle.ts";
import { addLink, removeLink } from "./links.ts";
import { addMember, removeMember } from "./members.ts";
import { bind, unbind } from "./mount.ts";
import { archiveNote, deleteNote, promote, unarchiveNote } from "./tend-note.ts";
import { capture, createNote, updateNote } from "./write-note.ts";

export const workspaceWrites = [
  create,
  archive,
  unarchive,
  remove,
  addMember,
  removeMember,
  addItem,
  removeItem,
  capture,
  createNote,
  updateNote,
  promote,
  archiveNote,
  unarchiveNote,
  deleteNote,
  addLink,
  removeLink,
  bind,
  unbind,
];
