import { basename } from "node:path";
import { VISIBILITIES } from "../../domain/artifact/kinds.ts";
import { UNKNOWN_MEDIA_TYPE } from "../../domain/file/media.ts";
import { draftFlags, draftInput } from "../artifact/draft.ts";
import { type DryRun, dryRun, dryRunFlag, orDryRun } from "../artifact/dry-run.ts";
import type { Output } from "../client/operations.ts";
import { choice, command, type FlagValues, type Result, text, toggle } from "../command.ts";
import { inlineObject } from "../files.ts";
import { required } from "../parse.ts";
import { details } from "../render.ts";

type Published = Output<"artifact.publish">;

/** What `upload` and `publish` both take. */
export const newArtifactFlags = {
  title: text("title", "Its title; the file's name unless given."),
  alias: text("alias", "A name to use in place of its id."),
  visibility: choice(VISIBILITIES, "Who may read it; link (whoever has its id) unless given."),
  "public-asset": toggle(
    "Give it a direct URL that any page may embed. Its visibility is then public unless given.",
  ),
  metadata: text("json", "An object of your own to keep with it."),
  ...draftFlags,
  "attach-agent": text("agent", "File it with an agent, and not in your list."),
  "attach-mount": text("mount", "File it with a mount, and not in your list."),
  star: toggle("Star it."),
  ...dryRunFlag,
};

export const newArtifactInput = async (flags: FlagValues<typeof newArtifactFlags>) => ({
  alias: flags.alias,
  visibility: flags.visibility,
  publicAsset: flags["public-asset"],
  metadata: await inlineObject(flags.metadata, "metadata"),
  star: flags.star,
  agent: flags["attach-agent"],
  mount: flags["attach-mount"],
  ...draftInput(flags),
});

export const mimeFlag = text("type", "A file's media type; its extension decides unless given.");

export const upload = command({
  summary: "Upload a file of any kind as a new artifact. An interrupted upload resumes under its key.",
  example: "rip artifact upload slides.pdf --alias slides",
  args: ["file"],
  flags: { mime: mimeFlag, ...newArtifactFlags },
  async run({ args: { file: path }, flags, client }): Promise<Result<Published | DryRun>> {
    const { measure, mediaTypeOf, withFile } = await import("./send.ts");
    const title = required(flags.title ?? (path === "-" ? flags.alias : basename(path)), "title");
    const mimeType =
      flags.mime ?? (await mediaTypeOf(path)) ?? (await mediaTypeOf(title)) ?? UNKNOWN_MEDIA_TYPE;
    const fields = { title, mimeType, ...(await newArtifactInput(flags)) };
    if (flags["dry-run"])
      return dryRun("artifact.publish", "would upload", {
        file: path,
        title,
        mimeType,
        ...(await measure(path)),
      });
    return withFile(path, client, (file, options) =>
      client.call("artifact.publish", { type: "file", file, ...fields }, options),
    );
  },
  text: orDryRun(({ title, id, alias, mimeType, visibility, url, publicUrl }: Published) =>
    details(`Uploaded ${title}`, { id, alias, type: mimeType, visibility, url, "public url": publicUrl }),
  ),
});
