import { basename } from "node:path";
import { type ArtifactType, TEXT_TYPES } from "../../domain/artifact/kinds.ts";
import { refuse } from "../../domain/errors.ts";
import type { Output } from "../client/operations.ts";
import { command, type FlagValues, type Result, text } from "../command.ts";
import { mimeFlag } from "../file/upload.ts";
import { inlineText, readText } from "../files.ts";
import { revisionFlag } from "../flags.ts";
import { required } from "../parse.ts";
import { details } from "../render.ts";
import { tableFlags, tableSource } from "../table/source.ts";
import { context, newArtifactFlags, newArtifactInput } from "./draft.ts";
import { type DryRun, dryRun, dryRunFlag, orDryRun } from "./dry-run.ts";
import { artifactIn } from "./reference.ts";

const PUBLISHED_TYPES = [...TEXT_TYPES, "table"] as const;

function typeAmong<Type extends ArtifactType>(types: readonly Type[], given: string): Type {
  const type = types.find((each) => each === given);
  if (type) return type;
  throw refuse("INVALID_TYPE", `${JSON.stringify(given)} is not a type that this command takes.`);
}

async function textSource(
  file: string | undefined,
  flags: FlagValues<typeof tableFlags> & Partial<Record<"content" | "alias", string>>,
) {
  const misplaced = Object.keys(tableFlags).find((flag) => flag in flags);
  if (misplaced) throw refuse("INVALID_ARGS", `--${misplaced} is only for --type table.`);
  if (file !== undefined && flags.content !== undefined) {
    throw refuse("INVALID_ARGS", "A file and --content were both given.");
  }
  if (flags.content !== undefined) return { title: flags.alias, content: await inlineText(flags.content) };
  if (file === undefined) throw refuse("INVALID_ARGS", "Neither a file nor --content was given.");
  return { title: file === "-" ? flags.alias : basename(file), content: await readText(file) };
}

type Published = Output<"artifact.publish"> & { starred?: true };

export const publish = command({
  summary: "Publish text, or a table that is empty or from CSV, as a new artifact.",
  example: "rip artifact publish report.md --type markdown --alias report",
  args: ["file?"],
  flags: {
    type: text("type", `One of ${PUBLISHED_TYPES.join(", ")}.`),
    content: text("text", "The content itself, in place of a file."),
    ...tableFlags,
    ...newArtifactFlags,
  },
  async run({ args: { file }, flags, client }): Promise<Result<Published | DryRun>> {
    const type = typeAmong(PUBLISHED_TYPES, required(flags.type, "type"));
    const source = await (type === "table" ? tableSource : textSource)(file, flags);
    const title = required(flags.title ?? source.title, "title");
    const shared = await newArtifactInput(flags);
    if (flags["dry-run"]) {
      const size = source.content === undefined ? undefined : Buffer.byteLength(source.content);
      return dryRun("artifact.publish", "would publish", { file, title, type, size });
    }
    const published = await client.call("artifact.publish", { ...source, type, title, ...shared });
    return { ...published, data: { ...published.data, starred: flags.star } };
  },
  text: orDryRun(({ title, id, alias, type, visibility, url, publicUrl, rowCount }: Published) =>
    details(`Published ${title}`, {
      id,
      alias,
      type,
      rows: rowCount,
      visibility,
      url,
      "public url": publicUrl,
    }),
  ),
});

export const update = command({
  summary: "Add a version to an artifact.",
  example: "rip artifact update report report.md --description 'Fixed the totals'",
  args: ["artifact", "file"],
  flags: {
    type: text("type", `One of ${TEXT_TYPES.join(", ")}; the artifact's own unless given.`),
    mime: mimeFlag,
    description: text("text", "What changed."),
    "expected-revision": revisionFlag("the artifact"),
    title: text("title", "A new title, set in the same commit."),
    alias: text("alias", "A new alias, set in the same commit."),
    context,
    ...dryRunFlag,
  },
  async run({ args: { file, ...args }, flags, client }): Promise<Result<Output<"artifact.update"> | DryRun>> {
    const artifact = artifactIn(args.artifact);
    const type = flags.type === undefined ? undefined : typeAmong(TEXT_TYPES, flags.type);
    if (flags["dry-run"]) {
      await (type ? readText(file) : (await import("../file/send.ts")).measure(file));
      return dryRun("artifact.update", "would update", { artifactId: artifact, file });
    }
    const {
      description,
      title,
      alias,
      context: creatorContext,
      "expected-revision": expectedRevision,
    } = flags;
    const fields = { description, title, alias, creatorContext, expectedRevision };
    if (type || (await client.call("artifact.get", { artifact })).data.type !== "file") {
      if (flags.mime) throw refuse("USAGE", "--mime is for files. Text has the media type of its --type.");
      return client.call("artifact.update", { artifact, type, content: await readText(file), ...fields });
    }
    const { mediaTypeOf, withFile } = await import("../file/send.ts");
    const mimeType = flags.mime ?? (await mediaTypeOf(file));
    return withFile(file, client, (named, options) =>
      client.call("artifact.update", { artifact, file: named, mimeType, ...fields }, options),
    );
  },
  text: orDryRun(({ version, id, revision, publicUrl }: Output<"artifact.update">) =>
    details(`Added version ${version}`, { id, revision, "public url": publicUrl }),
  ),
});
