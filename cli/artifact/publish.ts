import { basename } from "node:path";
import { ARTIFACT_TYPES, type ArtifactType, TEXT_TYPES, VISIBILITIES } from "../../domain/artifact/kinds.ts";
import { refuse } from "../../domain/errors.ts";
import { type Output, unchecked } from "../client/operations.ts";
import { choice, command, integer, type Result, text, toggle } from "../command.ts";
import { inlineJson, inlineObject, inlineText, readJson, readText } from "../files.ts";
import { required } from "../parse.ts";
import { details } from "../render.ts";
import { context, draftFlags, draftInput } from "./draft.ts";
import { type DryRun, dryRun, dryRunFlag, orDryRun } from "./dry-run.ts";
import { artifactIn } from "./reference.ts";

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
    type: text("type", `One of ${ARTIFACT_TYPES.join(", ")}.`),
    title: text("title", "Its title; the file's name unless given."),
    content: text("text", "The content itself, in place of a file."),
    alias: text("alias", "A name to use in place of its id."),
    visibility: choice(VISIBILITIES, "Who may read it; link (whoever has its id) unless given."),
    schema: text("json", 'A table\'s columns, as [{"name":…,"type":…}], in place of a file.'),
    strict: toggle("Have the table refuse unknown columns and values of the wrong type."),
    metadata: text("json", "An object of your own to keep with it."),
    ...draftFlags,
    star: toggle("Star it."),
    ...dryRunFlag,
  },
  async run({ args: { file }, flags, client }): Promise<Result<Published | DryRun>> {
    const type = typeAmong(ARTIFACT_TYPES, required(flags.type, "type"));
    const { alias, visibility, strict, star } = flags;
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
    const metadata = await inlineObject(flags.metadata, "metadata");
    if (flags["dry-run"]) {
      const size = content === undefined ? undefined : Buffer.byteLength(content);
      return dryRun("artifact.publish", "would publish", { file, title, type, size });
    }
    const fields = { type, title, content, alias, visibility, strict, metadata, star, ...draftInput(flags) };
    const published = await client.call("artifact.publish", { ...fields, schema: unchecked(schema) });
    return { ...published, data: { ...published.data, starred: star } };
  },
  text: orDryRun(({ title, id, alias, type, visibility, url }: Published) =>
    details(`Published ${title}`, { id, alias, type, visibility, url }),
  ),
});

export const update = command({
  summary: "Add a version to an artifact.",
  example: "rip artifact update report report.md --description 'Fixed the totals'",
  args: ["artifact", "file"],
  flags: {
    type: text("type", `One of ${TEXT_TYPES.join(", ")}; the artifact's own unless given.`),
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
    const content = await readText(file);
    if (flags["dry-run"]) return dryRun("artifact.update", "would update", { artifactId: artifact, file });
    const {
      description,
      title,
      alias,
      context: creatorContext,
      "expected-revision": expectedRevision,
    } = flags;
    const fields = { description, title, alias, creatorContext, expectedRevision };
    return client.call("artifact.update", { artifact, type, content, ...fields });
  },
  text: orDryRun(({ version, id, revision }: Output<"artifact.update">) =>
    details(`Added version ${version}`, { id, revision }),
  ),
});
