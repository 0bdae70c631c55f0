import { VISIBILITIES } from "../../domain/artifact/kinds.ts";
import { refuse } from "../../domain/errors.ts";
import { choice, command, text } from "../command.ts";
import { inlineObject } from "../files.ts";
import { revisionFlag } from "../flags.ts";
import { details } from "../render.ts";
import { artifactIn } from "./reference.ts";

export const patch = command({
  summary: "Change an artifact's details, without adding a version.",
  example: "rip artifact patch report --title 'Q3 report' --visibility private",
  args: ["artifact"],
  flags: {
    title: text("title", "Its new title."),
    description: text("text", "What it is; an empty one clears it."),
    alias: text("alias", "Its new alias; an empty one clears it."),
    metadata: text("json", "An object that replaces its metadata."),
    visibility: choice(VISIBILITIES, "Who may read it."),
    "expected-revision": revisionFlag("the artifact"),
  },
  async run({ args, flags: { "expected-revision": expectedRevision, ...fields }, client }) {
    if (Object.keys(fields).length === 0)
      throw refuse("MISSING_OPTION", "Give --title, --description, --alias, --metadata or --visibility.");
    return client.call("artifact.patch", {
      ...fields,
      artifact: artifactIn(args.artifact),
      alias: fields.alias === "" ? null : fields.alias,
      metadata: await inlineObject(fields.metadata, "metadata"),
      expectedRevision,
    });
  },
  text: ({ title, id, alias, description, visibility, revision }) =>
    details(`Patched ${title}`, { id, alias, description, visibility, revision }),
});
