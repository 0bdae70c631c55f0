import { plural } from "../../domain/text.ts";
import type { Output } from "../client/operations.ts";
import { columns, indent, lines } from "../render.ts";

type Turn = Output<"agent.message-result">;

function receiptCells({ kind, name, scope, change, version, row_ids, undone }: Turn["receipts"][number]) {
  const what =
    change === "rewritten"
      ? `rewritten${version ? ` as version ${version}` : ""}`
      : `${plural(row_ids.length, "row")} ${change.replace("rows_", "")}`;
  return [[kind, name, scope && `(${scope})`].filter(Boolean).join(" "), what, undone ? "since undone" : ""];
}

const savedText = ({ receipts, receipts_complete }: Turn) =>
  receipts.length === 0
    ? "Nothing was saved."
    : lines("Saved", indent(columns(receipts.map(receiptCells))), !receipts_complete && "  and more");

export const turnText = (turn: Turn) =>
  lines(
    turn.reply?.trimEnd() ?? `The turn is ${turn.status}, and has no reply.`,
    turn.next_offset !== null &&
      `\nThere is more: --offset ${turn.next_offset} --source-version ${turn.source_version}`,
    turn.question && `It asks: ${turn.question.trimEnd()}`,
    turn.failure?.trimEnd(),
    `\n${savedText(turn)}`,
    `To go on: rip agent message --mount ${turn.mount_id} --conversation ${turn.conversation_id} --text …`,
  );

export const sentText = ({ id, conversation_id, status, coalesced }: Output<"agent.message">) =>
  lines(
    `${coalesced ? "Added to message" : "Message"} ${id} of conversation ${conversation_id}: ${status}`,
    `To read the reply: rip agent message-result ${id} --wait 120`,
  );

export const instructionsText = ({ all_mounts, this_mount }: Output<"agent.instructions">) =>
  Object.entries({ "all mounts": all_mounts, "this mount": this_mount })
    .map(
      ([which, { text, revision }]) =>
        `For ${which}, at revision ${revision}\n${indent(text.trimEnd() || "None.")}`,
    )
    .join("\n\n");
