import type { Output } from "../client/operations.ts";
import { clip, lines, listing, time } from "../render.ts";
import { authorName } from "../thread/render.ts";

const count = (number: number, resurfaced: boolean) => `${number}${resurfaced ? " more" : ""}`;

export function inboxText({ threads, artifacts, threads_capped, artifacts_capped }: Output<"inbox">): string {
  const tables = [
    listing(
      ["THREAD", "NEW", "FROM", "WHEN", "INTENT", "LAST MESSAGE"],
      threads.map((each) => [
        each.thread_id,
        count(each.new_message_count, each.resurfaced),
        authorName(each.last_sender),
        time(each.updated_at),
        each.last_intent,
        clip(each.last_body_preview, 60),
      ]),
      "",
    ),
    listing(
      ["ARTIFACT", "NEW", "VERSION", "WHEN", "TITLE"],
      artifacts.map((each) => [
        each.artifact_id,
        count(each.new_version_count, each.resurfaced),
        each.latest_version || "",
        time(each.updated_at),
        clip(each.title, 60),
      ]),
      "",
    ),
  ];
  return lines(
    tables.filter(Boolean).join("\n\n") || "Nothing new.",
    (threads_capped || artifacts_capped) && "There are more: raise --limit, or --clear these.",
  );
}
