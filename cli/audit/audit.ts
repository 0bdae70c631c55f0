import type { Output } from "../client/operations.ts";
import { choice, command, text, toggle } from "../command.ts";
import { cursorFlag, moreText } from "../paging.ts";
import { lines, listing, time } from "../render.ts";

type Attempt = Output<"audit">["attempts"][number];

/** Its events, with a run of one type counted, or else why it was refused. */
function outcome({ error, count, events }: Attempt): string {
  const counts = new Map<string, number>(error ? [[error, count]] : []);
  for (const { type } of events) counts.set(type, (counts.get(type) ?? 0) + 1);
  return [...counts].map(([name, times]) => (times > 1 ? `${name} x${times}` : name)).join(", ");
}

export const audit = command({
  summary: "List what was attempted, newest first, whether it was applied or refused.",
  example: 'rip audit --run "$TOKENRIP_RUN_ID"',
  flags: {
    run: text("id", "Only this run, with the runs opened inside it."),
    account: text("account", "Only this account's attempts."),
    subject: text("kind:name", "Only attempts on this, such as artifact:notes."),
    result: choice(["applied", "refused", "rolled_back"], "Only those with this result."),
    since: text("time", "Only since an ISO time, or within a duration such as 2h."),
    limit: text("n", "How many; 50 unless given."),
    cursor: cursorFlag,
    admin: toggle("See every account's attempts. This needs the store itself."),
  },
  run: ({ flags: { admin, ...filter }, client }) => client.call("audit", filter, { asAdmin: admin }),
  text: ({ attempts, next_cursor }) =>
    lines(
      listing(
        ["POSITION", "WHEN", "ACTOR", "ACCOUNT", "COMMAND", "RESULT", "DETAIL"],
        attempts.map((attempt) => [
          attempt.position,
          time(attempt.occurred_at),
          attempt.actor,
          [attempt.operator, attempt.account_alias ?? attempt.account_id].filter(Boolean).join(" as "),
          attempt.command,
          attempt.result,
          attempt.reason ?? outcome(attempt),
        ]),
        "No attempts.",
      ),
      moreText(next_cursor),
    ),
});
