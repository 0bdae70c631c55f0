import { plural } from "../../domain/text.ts";
import { command, text } from "../command.ts";
import { lines } from "../render.ts";
import { artifactIn, versionFlags, versionIn } from "./reference.ts";

const SIGNS = { equal: " ", insert: "+", delete: "-" };

const MARKS = { equal: ["", ""], insert: ["{+", "+}"], delete: ["[-", "-]"] };

export const diff = command({
  summary: "Show what a version changed: by word, or by row for CSV.",
  example: "rip artifact diff report",
  args: ["artifact"],
  flags: { ...versionFlags, base: text("id", "The version to compare with; the one before unless given.") },
  run: ({ args, flags, client }) =>
    client.call("artifact.diff", {
      artifact: artifactIn(args.artifact),
      version: versionIn(flags),
      base: flags.base,
    }),
  text({ version, baseVersion, payload }) {
    if (!payload)
      return baseVersion ? "This type of artifact cannot be compared." : "There is no earlier version.";
    const { added, removed } = payload.stats;
    const [unit, body] =
      payload.strategy === "rows"
        ? ["row", payload.rows.map(({ op, value }) => `${SIGNS[op]} ${value}`).join("\n")]
        : ["word", payload.segments.map(({ op, value }) => MARKS[op].join(value)).join("")];
    return lines(
      `Version ${version} against ${baseVersion}: ${plural(added, unit)} added, ${removed} removed`,
      !payload.minimal && "So much changed that some of it is shown as replaced whole.",
      `\n${body.trimEnd()}`,
    );
  },
});
