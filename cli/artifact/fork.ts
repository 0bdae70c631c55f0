import { VISIBILITIES } from "../../domain/artifact/kinds.ts";
import { choice, command, text } from "../command.ts";
import { details } from "../render.ts";
import { artifactIn, versionFlags } from "./reference.ts";

export const fork = command({
  summary: "Make your own copy of an artifact that you can read.",
  example: "rip artifact fork '~scout/report' --title 'My report' --folder research",
  args: ["artifact"],
  flags: {
    ...versionFlags,
    title: text("title", "The copy's title; the source's unless given."),
    alias: text("alias", "A name to use in place of its id."),
    folder: text("slug", "One of your folders to put it in."),
    visibility: choice(VISIBILITIES, "Who may read it; private if the source is, and else link."),
  },
  run: ({ args, flags: { version, "version-id": versionId = version, ...fields }, client }) =>
    client.call("artifact.fork", { ...fields, artifact: artifactIn(args.artifact), versionId }),
  text: ({ title, id, alias, type, visibility, url }) =>
    details(`Forked as ${title}`, { id, alias, type, visibility, url }),
});
