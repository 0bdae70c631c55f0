import { plural } from "../../domain/text.ts";
import { command, text } from "../command.ts";
import { lines } from "../render.ts";

export const explain = command({
  summary:
    "Say what would block an action on a subject. It runs the action's own guards, and writes nothing.",
  example: "rip explain artifact:notes --action artifact.update --as editor",
  args: ["subject"],
  flags: {
    action: text("operation", "The action; each kind of subject has a usual one."),
    as: text("account", "Ask on behalf of a colleague, or of an account that you supervise."),
    run: text("id", "The run in which it would be done; TOKENRIP_RUN_ID unless given."),
  },
  run: ({ args, flags: { run = process.env.TOKENRIP_RUN_ID || undefined, ...flags }, client }) =>
    client.call("explain", { subject: args.subject, run, ...flags }),
  text: ({ subject, action, blockers, checks }) =>
    lines(
      `${action} on ${subject}: ${blockers.length > 0 ? plural(blockers.length, "blocker") : "nothing blocks it"}`,
      ...checks.map(({ ok, code, message, fix }) =>
        ok ? `  ✓ ${message}` : `  ✗ ${message} [${code}]\n    ${fix}`,
      ),
    ),
});
