import {
  AgentCard,
  type CancelTaskRequest,
  type GetTaskRequest,
  type SendMessageRequest,
  type StreamResponse,
  type SubscribeToTaskRequest,
} from "@a2a-js/sdk";
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { input as addInput } from "../../commands/task/brief.ts";
import { create } from "../../commands/task/create.ts";
import { cancel } from "../../commands/task/steer.ts";
import { digest } from "../../domain/mint.ts";
import { FINISHED } from "../../domain/task/kinds.ts";
import { card } from "../../readmodels/a2a/card.ts";
import { type Progress, progress } from "../../readmodels/a2a/progress.ts";
import type { Calls } from "./calls.ts";
import { a2aTask, contextOf, textOf } from "./task.ts";

const isFinished = ({ status }: Progress) => FINISHED.includes(status);

const unsupported = (what: string) => () =>
  Promise.reject(new UnsupportedOperationError(`This agent has no ${what}.`));

const noPush = () => Promise.reject(new PushNotificationNotSupportedError());

/** One mount as an A2A agent, for one request. It keeps nothing: each method is an operation on tasks. */
export class MountAgent implements A2ARequestHandler {
  constructor(
    private readonly mount: string,
    private readonly call: Calls,
    private readonly publicUrl: string,
  ) {}

  async getAgentCard() {
    return AgentCard.fromJSON(await this.call(card, { mount: this.mount }));
  }

  async sendMessage(request: SendMessageRequest) {
    const { returnImmediately, historyLength } = request.configuration ?? {};
    let latest = await this.#take(request);
    if (!returnImmediately) for await (const next of this.#changes(latest)) latest = next;
    return a2aTask(latest, this.publicUrl, historyLength);
  }

  async *sendMessageStream(request: SendMessageRequest) {
    yield* this.#stream(await this.#take(request), request.configuration?.historyLength);
  }

  async *resubscribe({ id }: SubscribeToTaskRequest) {
    const now = await this.#look(id);
    if (isFinished(now)) throw new UnsupportedOperationError(`The task has ended as ${now.status}.`);
    yield* this.#stream(now);
  }

  async getTask({ id, historyLength }: GetTaskRequest) {
    return a2aTask(await this.#look(id), this.publicUrl, historyLength);
  }

  async cancelTask({ id }: CancelTaskRequest) {
    await this.#look(id);
    await this.call(cancel, { task: id }).catch((error) => {
      throw error instanceof UnsupportedOperationError ? new TaskNotCancelableError(error.message) : error;
    });
    return a2aTask(await this.#look(id), this.publicUrl);
  }

  readonly listTasks = unsupported("list of tasks");
  readonly getAuthenticatedExtendedAgentCard = unsupported("extended card");
  readonly createTaskPushNotificationConfig = noPush;
  readonly getTaskPushNotificationConfig = noPush;
  readonly listTaskPushNotificationConfigs = noPush;
  readonly deleteTaskPushNotificationConfig = noPush;

  #look(task: string, seen?: Progress["status"]) {
    return this.call(progress, { mount: this.mount, task, seen });
  }

  /** A message's id is its idempotency key, so one that is sent again finds the task that it made. */
  async #take({ message, configuration }: SendMessageRequest): Promise<Progress> {
    if (!message?.messageId) throw new RequestMalformedError("A message with a messageId is required.");
    if (configuration?.taskPushNotificationConfig) await noPush();
    const { messageId, taskId, contextId } = message;
    const key = digest(`a2a\n${this.mount}\n${messageId}`);
    const text = textOf(message);
    if (taskId) {
      const context = contextOf(await this.#look(taskId));
      if (contextId && contextId !== context)
        throw new RequestMalformedError(`The task's context is ${context}.`);
      await this.call(addInput, { task: taskId, text }, key);
      return this.#look(taskId);
    }
    if (contextId) await this.#assertContext(contextId);
    const wanted = { mount: this.mount, instructions: text, parent: contextId || undefined };
    return this.#look((await this.call(create, wanted, key)).id);
  }

  async #assertContext(id: string): Promise<void> {
    await this.#look(id).catch((error) => {
      if (!(error instanceof TaskNotFoundError)) throw error;
      throw new RequestMalformedError(
        "The contextId is none that this agent gave you. Leave it out to begin one.",
      );
    });
  }

  /** Each later status, until the task is finished or needs an answer. */
  async *#changes(from: Progress): AsyncGenerator<Progress> {
    for (let last = from; !isFinished(last) && last.status !== "needs_you"; ) {
      const next = await this.#look(last.id, last.status);
      if (next.status !== last.status) yield next;
      last = next;
    }
  }

  async *#stream(first: Progress, historyLength?: number): AsyncGenerator<StreamResponse, void, undefined> {
    yield { payload: { $case: "task", value: a2aTask(first, this.publicUrl, historyLength) } };
    for await (const next of this.#changes(first)) {
      const { id: taskId, contextId, status, artifacts, metadata } = a2aTask(next, this.publicUrl);
      const about = { taskId, contextId, metadata };
      for (const artifact of artifacts)
        yield {
          payload: { $case: "artifactUpdate", value: { ...about, artifact, append: false, lastChunk: true } },
        };
      yield { payload: { $case: "statusUpdate", value: { ...about, status } } };
    }
  }
}
