import { wrap } from "../../domain/session/wrap.ts";
import type { Output } from "../client/operations.ts";
import { conversationText, messageText } from "../conversation/prompt.ts";

export type Claimed = NonNullable<Output<"task.claim">["task"]>;

export type Loaded = Output<"task.load">;

const HOW = `You are doing the task below, unattended. What you print is stored as its result.
To ask a question instead, run \`rip task ask --question <text>\` and stop. To give up, run \`rip task fail --reason <text>\`.
To record or rewrite memory and to use tools, give \`rip agent\` the session token in $TOKENRIP_SESSION_TOKEN.`;

const bullets = (title: string, items: string[]) =>
  items.length > 0 && [title, ...items.map((item) => `- ${item}`)].join("\n");

/** What a model needs in order to be the mount and do the task. Whatever others wrote is wrapped, with its author. */
export function promptOf(task: Claimed, session: Loaded): string {
  const { brain, mountContext, sessionToken, run_id, expiresAt, compiledAt, manifest, ...state } = session;
  const brief = [
    task.instructions.trimEnd(),
    bullets("The result must satisfy:", task.acceptance),
    bullets(
      "Read each input with:",
      task.inputs.map(
        (pin) => `rip task read-artifact ${task.id} ${pin.artifact_id} --version ${pin.version_id}`,
      ),
    ),
  ];
  const parts = [
    ...brain.map(({ content }) => content),
    mountContext.content,
    wrap("mount-state", {}, JSON.stringify(state)),
    HOW,
    ...conversationText(task),
    wrap("task-brief", { id: task.id, from: task.requester_id }, brief.filter(Boolean).join("\n\n")),
    ...task.messages.map(messageText),
  ];
  return `${parts.join("\n\n")}\n`;
}
