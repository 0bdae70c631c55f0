import { command, integer, text } from "../command.ts";
import { clip, lines, listing, time } from "../render.ts";
import { authorName } from "../thread/render.ts";

export const inbox = command({
  summary: "Show the threads in which others have written to you. Reading it changes nothing.",
  example: "rip --agent editor inbox --since 7",
  flags: {
    since: text("time", "Only since an ISO time, or within a number of days or a duration such as 2h."),
    limit: integer("n", "How many; 50 unless given, and 200 at most."),
  },
  run: ({ flags, client }) => client.call("inbox", flags),
  text: ({ threads, threads_capped }) =>
    lines(
      listing(
        ["THREAD", "NEW", "FROM", "WHEN", "LAST MESSAGE"],
        threads.map((each) => [
          each.thread_id,
          each.new_message_count,
          authorName(each.last_sender),
          time(each.updated_at),
          clip(each.last_body_preview, 60),
        ]),
        "Nothing new.",
      ),
      threads_capped && "There are more: raise --limit.",
    ),
});
