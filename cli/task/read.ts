import { refuse } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import { type Output, unchecked } from "../client/operations.ts";
import { waitUpTo } from "../client/wait.ts";
import { choice, command, type Group, type Result, text, toggle } from "../command.ts";
import { cursorFlags, moreText } from "../paging.ts";
import { required } from "../parse.ts";
import { clip, lines, listing, time } from "../render.ts";
import { scheduleNamed } from "../schedule/named.ts";
import { scheduleText } from "../schedule/render.ts";
import { watchTask } from "./create.ts";
import { mountFlag, waitFlag } from "./flags.ts";
import { answeringText, briefText, filesText, runText, watchedText } from "./render.ts";

const FOR_GOOD = 1e9;

const list = command({
  summary: "List the tasks that are not done or cancelled, newest first.",
  example: "rip task list --scope mine --status needs_you",
  flags: {
    scope: choice(["mine", "all"], "Those that you asked for, or also all that your mounts were given."),
    mount: mountFlag,
    status: text("status", "blocked, queued, running, needs_you, paused, done, failed or cancelled."),
    paused: toggle("The same as --status paused."),
    failed: toggle("The same as --status failed."),
    section: choice(["attention", "working", "upcoming", "finished"], "A group of statuses."),
    parent: text("task", "Only this task's subtasks."),
    responsibility: text("schedule", "Only those that this schedule made."),
    "include-subtasks": toggle("Also subtasks."),
    "include-done": toggle("Also those that are done or cancelled."),
    ...cursorFlags(25, 200),
  },
  run({ flags, client }) {
    const { scope, mount, section, parent, responsibility, limit, cursor } = flags;
    const [status, ...others] = [flags.status, flags.paused && "paused", flags.failed && "failed"].filter(
      Boolean,
    );
    if (others.length > 0) throw refuse("USAGE", "Give only one of --status, --paused and --failed.");
    return client.call("task.list", {
      scope,
      mount,
      status: unchecked(status),
      section,
      parent,
      source: responsibility && `schedule:${responsibility}`,
      include_subtasks: flags["include-subtasks"],
      include_done: flags["include-done"],
      limit,
      cursor,
    });
  },
  text: ({ tasks, next_cursor }) =>
    lines(
      listing(
        ["ID", "STATUS", "UPDATED", "TITLE"],
        tasks.map((task) => [task.id, task.status, time(task.updated_at), clip(task.title, 60)]),
        "No tasks.",
      ),
      moreText(next_cursor),
    ),
});

const show = command({
  summary: "Show where a task stands, and what was asked.",
  example: "rip task show <id> --all",
  args: ["task"],
  flags: { all: toggle("The whole of long instructions."), "resolved-files": toggle("Describe each input.") },
  run: async ({
    args: { task },
    flags,
    client,
  }): Promise<Result<Output<"task.show"> | Output<"schedule.show">>> =>
    (await scheduleNamed(client, task)) ??
    client.call("task.show", { task, all: flags.all, resolved_files: flags["resolved-files"] }),
  text: (task) =>
    "cron" in task
      ? scheduleText(task)
      : lines(
          briefText(task),
          !task.instructions_complete && "\nThe instructions go on: --all shows them whole.",
          filesText(task.files),
          task.latest_run && `\n${runText(task.latest_run)}`,
          answeringText(task),
        ),
});

const watch = command({
  summary: "Wait until a task is finished or needs you. A time-out or Ctrl-C leaves it running.",
  example: "rip task watch <id> --wait 120",
  args: ["task"],
  flags: { wait: waitFlag("Give up after this long.") },
  run: ({ args, flags, client }) => watchTask(client, args.task, flags.wait ?? FOR_GOOD),
  text: watchedText,
});

const queue = command({
  summary: "Count the tasks that are ready for a mount's workers.",
  example: "rip task queue --mount research-desk",
  flags: { mount: mountFlag, wait: waitFlag("If there is none, wait this long for one.") },
  run({ flags, client }) {
    const mount = required(flags.mount, "mount");
    return flags.wait === undefined
      ? client.call("task.queue", { mount })
      : waitUpTo(flags.wait, (wait) => client.call("task.queue", { mount, wait }, { waitSeconds: wait }));
  },
  text: ({ ready }) => `${plural(ready, "task")} ready`,
});

export const readCommands: Group = { list, show, watch, queue };
