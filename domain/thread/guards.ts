import type { Account } from "../account/state.ts";
import type { Caller } from "../caller.ts";
import type { Guard } from "../guard.ts";
import { supervises } from "../operator/supervision.ts";
import type { Message, Thread } from "./state.ts";

export const isOpen: Guard<Thread> = {
  code: "THREAD_CLOSED",
  holds: "The thread is open.",
  blocks: (thread) => thread.state === "closed" && "The thread is closed.",
};

/** Anybody may be able to see an artifact's comments, so seeing them gives no say over them. */
export const mayArrange: Guard<Thread> = {
  code: "FORBIDDEN",
  holds: "The account may close the thread and change its refs.",
  blocks: ({ artifactId, createdBy }, { caller }) =>
    artifactId !== null &&
    createdBy !== caller.accountId &&
    "Only the artifact's owner may do that to its comments.",
};

export const takesCollaborators: Guard<Thread> = {
  code: "FORBIDDEN",
  holds: "The thread has collaborators of its own.",
  blocks: ({ artifactId }) =>
    artifactId !== null && "Comments are open to those who can see the artifact, so share that instead.",
};

export const byAdmin: Guard<Thread> = {
  code: "ADMIN_REQUIRED",
  holds: "The caller is an admin.",
  blocks: (_thread, { caller }) =>
    !caller.admin && "Only an admin may do that. A thread's owner uses `rip inbox delete`.",
};

export type AuthoredMessage = Message & { sender?: Account };

/** What a person wrote is theirs alone, and not the account's whose rights they used. */
export function answersFor({ operatorId, senderId, sender }: AuthoredMessage, caller: Caller): boolean {
  if (operatorId) return operatorId === caller.operatorId;
  return sender !== undefined && (senderId === caller.accountId || supervises(caller, sender));
}

export const mayRedact: Guard<AuthoredMessage> = {
  code: "FORBIDDEN",
  holds: "The caller wrote the message, or supervises the account that did.",
  blocks: (message, { caller }) =>
    !answersFor(message, caller) && "Only its author, or their operator, may redact a message.",
};
