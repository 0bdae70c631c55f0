import { closeThread } from "./close.ts";
import { addThreadCollaborator, leaveThread } from "./collaborators.ts";
import { createThread } from "./create.ts";
import { deleteThread, redactMessage } from "./erase.ts";
import { addThreadRefs, removeThreadRef } from "./refs.ts";
import { comment, sendMessage } from "./send.ts";

export const threadWrites = [
  sendMessage,
  comment,
  redactMessage,
  createThread,
  closeThread,
  addThreadCollaborator,
  leaveThread,
  addThreadRefs,
  removeThreadRef,
  deleteThread,
];
