import Type from "typebox";
import { conversationOf } from "../../domain/conversation/turn.ts";
import { refuse } from "../../domain/errors.ts";
import { pageOfText } from "../../domain/file/page.ts";
import { Count, Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { STATUSES } from "../../domain/task/kinds.ts";
import { Paging, USUAL_PAGE } from "../file/text-page.ts";
import { MountReference } from "../mount/subject.ts";
import { read } from "../operation.ts";
import { missing, resolve } from "../subject.ts";
import { askedMountSubject, resolveRun, taskSubject } from "../task/subject.ts";
import { TaskRunView, taskRunView } from "../task/view.ts";
import { PersonalInstructions, personalInstructions } from "./instructions.ts";
import { Receipt, receiptsOf } from "./receipts.ts";
import { replyOf } from "./turns.ts";

export const messageResult = read({
  name: "agent.message-result",
  summary: "Read a page of a mount's reply, with receipts for what the turn really saved.",
  routes: ["GET /v0/turns/:message"],
  access: "signed-in",
  input: Fields({
    message: Uuid,
    conversation: Type.Optional(Type.With(Uuid, { description: "Refuse a message that is not in it." })),
    offset: Paging.offset,
    max_chars: Paging.maxChars,
    source_version: Paging.sourceVersion,
  }),
  output: Type.Object({
    id: Uuid,
    conversation_id: Uuid,
    mount_id: Uuid,
    status: Type.Enum(STATUSES),
    run: Nullable(TaskRunView),
    reply: Nullable(Type.String()),
    question: Nullable(Type.String({ description: "What its worker asked. The next message answers it." })),
    failure: Nullable(Type.String()),
    offset: Count,
    next_offset: Nullable(Count),
    complete: Type.Boolean({ description: "This page ends the reply. It says nothing of what was saved." }),
    source_version: Nullable(Type.String()),
    receipts: Type.Array(Receipt),
    receipts_complete: Type.Boolean(),
  }),
  async handle({ message, offset = 0, max_chars = USUAL_PAGE, ...input }, scope) {
    const { run, ...turn } = await resolveRun({ task: message }, scope);
    const { task } = turn;
    const conversation = conversationOf(task);
    if (!conversation || conversation !== (input.conversation ?? conversation))
      throw missing({ ...taskSubject, kind: "message" }, message);
    const reply = await replyOf(task, scope.world);
    const source_version = reply === null ? null : task.runId;
    if (input.source_version !== undefined && input.source_version !== source_version)
      throw refuse("SOURCE_CHANGED", `The reply is no longer that of ${input.source_version}.`);
    const page = reply === null ? undefined : await pageOfText([reply], offset, max_chars);
    return {
      id: task.id,
      conversation_id: conversation,
      mount_id: task.mountId,
      status: task.status,
      run: run ? taskRunView(run) : null,
      reply: page?.text ?? null,
      question: (task.status === "needs_you" && run?.text) || null,
      failure: (task.status === "failed" && run?.text) || null,
      offset,
      next_offset: page?.nextOffset ?? null,
      complete: page?.nextOffset === null,
      source_version,
      ...(await receiptsOf(turn, scope)),
    };
  },
});

const instructions = read({
  name: "agent.instructions",
  summary: "Show the instructions that go with your messages: those for all mounts, and those for this one.",
  routes: ["GET /v0/mounts/:mount/instructions"],
  access: "account",
  input: Fields({ mount: MountReference }),
  output: Type.Object({ mount_id: Uuid, ...PersonalInstructions.properties }),
  async handle(input, scope) {
    const { id } = (await resolve(askedMountSubject, input.mount, scope)).mount;
    return { mount_id: id, ...(await personalInstructions(scope.caller.accountId, id, scope.world)) };
  },
});

export const conversationReads = [messageResult, instructions];
