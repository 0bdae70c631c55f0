import type { Output } from "../client/operations.ts";
import { indent, lines, time } from "../render.ts";

type Message = Output<"msg.list">[number];

export const authorName = ({ alias, agent_id, is_person }: Message["sender"]) =>
  `${alias ?? agent_id} (${is_person ? "person" : "agent"})`;

/** Every line of a body is marked, so that no body can pass for another message's heading. */
export function messagesText(messages: Message[]): string {
  const shown = messages.map(({ sequence, sender, intent, created_at, body, data }) =>
    lines(
      `#${sequence}  ${authorName(sender)}  ${time(created_at)}${intent ? `  [${intent}]` : ""}`,
      indent(lines(body, data && JSON.stringify(data)), "  | "),
    ),
  );
  return shown.join("\n\n") || "No messages.";
}
