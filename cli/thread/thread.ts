import type { Group } from "../command.ts";
import { shareThread } from "../share/issue.ts";
import { get, list } from "./read.ts";
import { addCollaborator, addRefs, close, create, leave, remove, removeRef, reopen } from "./write.ts";

export const thread: Group = {
  create,
  get,
  list,
  close,
  reopen,
  "add-collaborator": addCollaborator,
  leave,
  "add-refs": addRefs,
  "remove-ref": removeRef,
  share: shareThread,
  delete: remove,
};
