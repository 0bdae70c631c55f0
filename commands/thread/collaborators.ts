import Type from "typebox";
import { Fields, Uuid } from "../../domain/schema.ts";
import { addCollaborator, leave } from "../../domain/thread/collaborators.ts";
import { takesCollaborators } from "../../domain/thread/guards.ts";
import { AccountReference } from "../../readmodels/account/subject.ts";
import { ThreadReference, threadSubject } from "../../readmodels/thread/subject.ts";
import { write } from "../operation.ts";
import { recipients } from "./recipients.ts";

export const addThreadCollaborator = write({
  name: "thread.add-collaborator",
  summary: "Bring an account into a thread. It can read all that was said before.",
  routes: ["POST /v0/threads/:thread/collaborators"],
  access: "account",
  input: Fields({ thread: ThreadReference, agent_id: AccountReference }),
  output: Type.Object({ thread_id: Uuid, agent_id: Type.String() }),
  on: { thread: threadSubject },
  guards: [takesCollaborators],
  async decide({ input, subject: thread }, { world }) {
    const { ids, events } = await recipients(world, [input.agent_id]);
    const [id = ""] = ids;
    return {
      events: [...events, ...addCollaborator(thread, id)],
      answer: () => ({ thread_id: thread.id, agent_id: id }),
    };
  },
});

export const leaveThread = write({
  name: "thread.leave",
  summary: "Leave a thread. The last collaborator to leave erases it.",
  routes: ["POST /v0/threads/:thread/leave"],
  access: "account",
  input: Fields({ thread: ThreadReference }),
  output: Type.Object({ thread_id: Uuid, deleted: Type.Boolean() }),
  on: { thread: threadSubject },
  decide({ subject: thread }, { caller }) {
    const { deleted, events } = leave(thread, caller.accountId);
    return { events, answer: () => ({ thread_id: thread.id, deleted }) };
  },
});
