import type { Output } from "../client/operations.ts";
import { columns, details, indent, lines, time } from "../render.ts";

type Message = Output<"msg.list">[number];
type Thread = Output<"thread.get">;

export function authorName({ alias, agent_id, is_person, is_guest, name }: Message["sender"]): string {
  if (is_guest) return "a share link's holder (guest)";
  return is_person ? `${name} (person, for ${alias ?? agent_id})` : `${alias ?? agent_id} (agent)`;
}

function heading({ sequence, sender, created_at, intent, type, id, in_reply_to, on_version_id }: Message) {
  const parts = [
    `#${sequence}`,
    authorName(sender),
    time(created_at),
    intent && `[${intent}]`,
    type && `[${type}]`,
    id,
    in_reply_to && `in reply to ${in_reply_to}`,
    on_version_id && `on version ${on_version_id}`,
  ];
  return parts.filter(Boolean).join("  ");
}

/** Every line of a body is marked, so that no body can pass for another message's heading. */
export function messagesText(messages: Message[]): string {
  const shown = messages.map((message) => {
    const { body, data, redacted, retracted_at } = message;
    if (retracted_at && !redacted) return lines(heading(message), "  Retracted: its run was undone.");
    return lines(
      heading(message),
      redacted ? `  Redacted: ${redacted.reason}` : indent(lines(body, data && JSON.stringify(data)), "  | "),
    );
  });
  return shown.join("\n\n") || "No messages.";
}

export const receiptText = ({ sequence, thread_id }: Output<"msg.send">) =>
  `Sent message #${sequence} in thread ${thread_id}`;

export const refsText = (refs: Thread["refs"]) =>
  columns(refs.map(({ id, type, target_id }) => [id, type, target_id]));

export function threadText(thread: Thread): string {
  const { id, title, state, team, artifact_id, collaborators, resolution, refs } = thread;
  return lines(
    details(`Thread ${id}`, {
      title,
      state,
      resolution: typeof resolution?.message === "string" ? resolution.message : null,
      team,
      "comments on": artifact_id,
      with: collaborators.map(({ alias, agent_id }) => alias ?? agent_id).join(", "),
      messages: thread.message_count,
      updated: time(thread.updated_at),
    }),
    refs.length > 0 && `Refs\n${indent(refsText(refs))}`,
  );
}
