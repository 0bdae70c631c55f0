import { basename } from "node:path";
import { type ArtifactType, TEXT_TYPES } from "../../domain/artifact/kinds.ts";
import { refuse } from "../../domain/errors.ts";
import { type Output, unchecked } from "../client/operations.ts";
import { command, integer, type Result, text, toggle } from "../command.ts";
import { mimeFlag, newArtifactFlags, newArtifactInput } from "../file/upload.ts";
import { inlineJson, inlineText, readJson, readText } from "../files.ts";
import { required } from "../parse.ts";
import { details } from "../render.ts";
import { context } from "./draft.ts";
import { type DryRun, dryRun, dryRunFlag, orDryRun } from "./dry-run.ts";
import { artifactIn } from "./reference.ts";

const PUBLISHED_TYPES = [...TEXT_TYPES, "table"] as const;

function typeAmong<Type extends ArtifactType>(types: readonly Type[], given: string): Type {
  const type = types.find((each) => each === given);
  if (type) return type;
  throw refuse("INVALID_TYPE", `${JSON.stringify(given)} is not a type that this command takes.`);
}

type Published = Output<"artifact.publish"> & { starred?: true };

export const publish = command({
  summary: "Publish text, or an empty table, as a new artifact.",
  example: "rip artifact publish report.md --type markdown --alias report",
  args: ["file?"],
  flags: {
    type: text("type", `One of ${PUBLISHED_TYPES.join(", ")}.`),
    content: text("text", "The content itself, in place of a file."),
    schema: text("json", 'A table\'s columns, as [{"name":…,"type":…}], in place of a file.'),
    strict: toggle("Have the table refuse unknown columns and values of the wrong type."),
    ...newArtifactFlags,
  },
  async run({ args: { file }, flags, client }): Promise<Result<Published | DryRun>> {
    const type = typeAmong(PUBLISHED_TYPES, required(flags.type, "type"));
    const { alias, strict, star } = flags;
    const inline = type === "table" ? "schema" : "content";
    if (file !== undefined && flags[inline] !== undefined) {
      throw refuse("INVALID_ARGS", `A file and --${inline} were both given.`);
    }
    if (type !== "table" && file === undefined && flags.content === undefined) {
      throw refuse("INVALID_ARGS", "Neither a file nor --content was given.");
    }
    let content = flags.content === undefined ? undefined : await inlineText(flags.content);
    let schema = flags.schema === undefined ? undefined : await inlineJson(flags.schema, "schema");
    if (file !== undefined && type === "table") schema = await readJson(file);
    else if (file !== undefined) content = await readText(file);

    const fileName = file && file !== "-" ? basename(file) : alias;
    const title = required(flags.title ?? (type === "table" ? "Untitled Table" : fileName), "title");
    const shared = await newArtifactInput(flags);
    if (flags["dry-run"]) {
      const size = content === undefined ? undefined : Buffer.byteLength(content);
      return dryRun("artifact.publish", "would publish", { file, title, type, size });
    }
    const fields = { type, title, content, strict, ...shared };
    const published = await client.call("artifact.publish", { ...fields, schema: unchecked(schema) });
    return { ...published, data: { ...published.data, starred: star } };
  },
  text: orDryRun(({ title, id, alias, type, visibility, url, publicUrl }: Published) =>
    details(`Published ${title}`, { id, alias, type, visibility, url, "public url": publicUrl }),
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
    "expected-revision": integer("n", "Refuse if the artifact is no longer at this revision."),
    title: text("title", "A new title, set in the same commit."),
    alias: text("alias", "A new alias, set in the same commit."),
    context,
    ...dryRunFlag,
  },
  async run({ args: { file, ...args }, flags, client }): Promise<Result<Output<"artifact.update"> | DryRun>> {
    const artifact = artifactIn(args.artifact);
    const type = flags.type === undefined ? undefined : typeAmong(TEXT_TYPES, flags.type);
    if (flags["dry-run"]) {
      await (type ? readText(file) : (await import("../file/send.ts")).withFile(file, client, () => {}));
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
