import { basename } from "node:path";
import { UNKNOWN_MEDIA_TYPE } from "../../domain/file/media.ts";
import { newArtifactFlags, newArtifactInput } from "../artifact/draft.ts";
import { type DryRun, dryRun, orDryRun } from "../artifact/dry-run.ts";
import type { Output } from "../client/operations.ts";
import { command, type Result, text } from "../command.ts";
import { required } from "../parse.ts";
import { details } from "../render.ts";

type Published = Output<"artifact.publish">;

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
