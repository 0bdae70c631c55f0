import { type Message, Task } from "@a2a-js/sdk";
import { ContentTypeNotSupportedError } from "@a2a-js/sdk/errors";
import type { Status } from "../../domain/task/kinds.ts";
import type { Progress } from "../../readmodels/a2a/progress.ts";

const STATES: Record<Status, string> = {
  blocked: "TASK_STATE_SUBMITTED",
  queued: "TASK_STATE_SUBMITTED",
  paused: "TASK_STATE_SUBMITTED",
  running: "TASK_STATE_WORKING",
  needs_you: "TASK_STATE_INPUT_REQUIRED",
  done: "TASK_STATE_COMPLETED",
  failed: "TASK_STATE_FAILED",
  cancelled: "TASK_STATE_CANCELED",
};

/** A context is a task, with the subtasks that later messages have added to it. */
export const contextOf = ({ id, parent_id }: Progress) => parent_id ?? id;

/** A task in A2A's terms. `historyLength` keeps only so many of its last messages. */
export function a2aTask(
  progress: Progress,
  publicUrl: string,
  historyLength = Number.POSITIVE_INFINITY,
): Task {
  const { id, status, result } = progress;
  const contextId = contextOf(progress);
  const said = (key: string | number, role: "USER" | "AGENT", text: string) => ({
    messageId: `${id}/${key}`,
    taskId: id,
    contextId,
    role: `ROLE_${role}`,
    parts: [{ text }],
  });
  const history = [
    said(0, "USER", progress.instructions),
    ...progress.messages.map(({ kind, text }, index) =>
      said(index + 1, kind === "question" ? "AGENT" : "USER", text),
    ),
  ];
  const question = status === "needs_you" ? history.findLast(({ role }) => role === "ROLE_AGENT") : undefined;
  const reason = status === "failed" && result?.text ? said("failure", "AGENT", result.text) : undefined;
  return Task.fromJSON({
    id,
    contextId,
    status: { state: STATES[status], message: question ?? reason, timestamp: progress.updated_at },
    history: history.slice(Math.max(history.length - historyLength, 0)),
    artifacts: status === "done" && result ? artifactsOf(result, publicUrl) : [],
    metadata: { status, run_id: progress.run_id },
  });
}

function artifactsOf(
  { run_id, text, artifacts, disposition }: NonNullable<Progress["result"]>,
  publicUrl: string,
) {
  const files = artifacts.map(({ artifact_id, version_id, sha256 }) => ({
    artifactId: version_id,
    parts: [{ url: `${publicUrl}/v0/artifacts/${artifact_id}/versions/${version_id}/content` }],
    metadata: { sha256 },
  }));
  const answer = { artifactId: run_id, name: "result", parts: [{ text }], metadata: { disposition } };
  return text ? [answer, ...files] : files;
}

/** A message's parts as one text. A file is refused, since the server fetches nothing that a caller names. */
export const textOf = ({ parts }: Message) =>
  parts
    .map(({ content }) => {
      if (content?.$case === "text") return content.value;
      if (content?.$case === "data") return JSON.stringify(content.value, null, 2);
      throw new ContentTypeNotSupportedError(
        "Only text and data parts are taken. Name a Riplog artifact in the text.",
      );
    })
    .join("\n\n");
