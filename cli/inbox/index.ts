import { unchecked } from "../client/operations.ts";
import { waitUpTo } from "../client/wait.ts";
import { command, integer, text, toggle } from "../command.ts";
import { clearShown, itemCommands } from "./items.ts";
import { inboxText } from "./render.ts";

export const inbox = command({
  summary: "Show the threads and artifacts that have something new for you. Reading it changes nothing.",
  example: "rip inbox --wait 300 --clear",
  flags: {
    since: text("time", "Only since an ISO time, or within a number of days or a duration such as 2h."),
    types: text("types", "threads, artifacts, or both with a comma between."),
    team: text("team", "Only this team's threads and artifacts."),
    limit: integer("n", "How many of each type; 50 unless given, and 200 at most."),
    wait: integer("seconds", "If nothing is new, wait this long for something."),
    clear: toggle("Mark what is shown as read, and nothing that arrives meanwhile."),
  },
  subcommands: itemCommands,
  async run({ flags: { clear, wait, types, ...flags }, client }) {
    const wanted = { ...flags, types: unchecked(types?.split(/\s*,\s*/)) };
    const shown = await (wait === undefined
      ? client.call("inbox", wanted)
      : waitUpTo(wait, (seconds) =>
          client.call("inbox", { ...wanted, wait: seconds }, { waitSeconds: seconds }),
        ));
    if (clear) await clearShown(client, shown.data);
    return shown;
  },
  text: inboxText,
});
