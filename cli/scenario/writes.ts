import { basename } from "node:path";
import { refuse } from "../../domain/errors.ts";
import { UNKNOWN_MEDIA_TYPE } from "../../domain/file/media.ts";
import { digest } from "../../domain/mint.ts";
import type { Report, Sent } from "../../domain/scenario/report.ts";
import type { Step } from "../../domain/scenario/scenario.ts";
import { codeOf } from "../client/attempt.ts";
import { Client } from "../client/client.ts";
import { type Output, unchecked } from "../client/operations.ts";
import { mediaTypeOf, withFile } from "../file/send.ts";

type Wanted = Pick<Sent, "operation" | "input">;

/** The task has got past the point that a step was meant for. */
const OVERTAKEN = ["TASK_FINISHED", "INVALID_TASK_STATUS"];

export const prepare = ({ key, writes }: Report, wanted: Wanted) =>
  writes.push({
    ...wanted,
    key: `test-${digest(key).slice(0, 32)}-${writes.length}`,
    state: "prepared",
    id: null,
  });

/** The next of the writes that come before the steps: each upload, and then the task. */
export async function opening({ scenario, target, uploads, writes }: Report): Promise<Wanted> {
  const upload = uploads[writes.length];
  if (upload) {
    const mimeType = (await mediaTypeOf(upload.path)) ?? UNKNOWN_MEDIA_TYPE;
    const input = { type: "file", title: basename(upload.path), mimeType, visibility: "private" };
    return { operation: "artifact.publish", input };
  }
  const { name: title, instructions } = scenario;
  const inputs = writes.map(({ id }) => id);
  return { operation: "task.create", input: { mount: target.mount_id, title, instructions, inputs } };
}

export function stepping({ kind, text }: Step, { id: task, run_id: run }: Output<"task.watch">): Wanted {
  switch (kind) {
    case "answer":
      return { operation: "task.input", input: { task, kind, text, run } };
    case "note":
      return { operation: "task.input", input: { task, kind, text } };
    case "refine":
      return { operation: "task.refine", input: { task, instructions: text } };
    case "reopen":
      return { operation: "task.reopen", input: { task, note: text } };
    case "cancel":
      return { operation: "task.cancel", input: { task } };
  }
}

function deliver({ operation, input }: Sent, upload: Report["uploads"][number] | undefined, client: Client) {
  if (!upload) return client.call(operation, unchecked(input));
  return withFile(upload.path, client, (file, options) => {
    if (file.sha256 !== upload.sha256)
      throw refuse("FILE_CHANGED", `${upload.path} has changed since the test began.`);
    return client.call("artifact.publish", unchecked({ ...input, file }), options);
  });
}

/** Sends the last write exactly as it was saved, however often it has been sent before, and notes what came of it. */
export async function settle(report: Report, sent: Sent, { globals }: Client): Promise<void> {
  const upload = report.uploads[report.writes.length - 1];
  try {
    // As with `--key`, this also settles what `rip request list` holds of an earlier try.
    const { data } = await deliver(sent, upload, new Client({ ...globals, key: sent.key }));
    sent.id = data.id;
    sent.state = "applied";
    if (sent.operation === "task.create") report.task_id = data.id;
  } catch (error) {
    if (!OVERTAKEN.includes(codeOf(error) ?? "")) throw error;
    sent.state = "refused";
  }
}
