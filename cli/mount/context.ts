import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { refuse } from "../../domain/errors.ts";
import type { Output } from "../client/operations.ts";
import { command, type Result, text, toggle } from "../command.ts";
import { readText } from "../files.ts";
import { revisionFlag } from "../flags.ts";

type Context = Output<"agent.mount-context"> & { updatedVersion?: number };

export const context = command({
  summary: "Print a mount's context, or give it a new version.",
  example: "rip agent mount-context office-hours --from-file context.md",
  args: ["mount"],
  flags: {
    edit: toggle("Open it in $EDITOR, and save what you change."),
    "from-file": text("file", "Replace it with this markdown."),
    "expected-revision": revisionFlag("the context"),
  },
  prints: "text",
  async run({ args, flags, client }): Promise<Result<Context>> {
    const { edit, "from-file": file, "expected-revision": expected } = flags;
    if (edit && file !== undefined)
      throw refuse("INVALID_MOUNT_CONTEXT", "Both --edit and --from-file are given.");
    const current = await client.call("agent.mount-context", { mount: args.mount });
    const { contextArtifact: artifact, content: before } = current.data;

    async function save(content: string, expectedRevision?: number) {
      const input = { artifact: artifact.publicId, type: "markdown", content, expectedRevision } as const;
      const saved = await client.call("artifact.update", input);
      const { version, revision } = saved.data;
      const contextArtifact = { ...artifact, version, revision, sizeBytes: Buffer.byteLength(content) };
      return { ...saved, data: { contextArtifact, content, updatedVersion: version } };
    }

    if (file !== undefined) return save(await readText(file), expected);
    // A teammate may save while the editor is open, and must not be overwritten unseen.
    if (edit)
      return (await editing(before, (edited) => save(edited, expected ?? artifact.revision))) ?? current;
    const asJson = client.globals.json || process.env.TOKENRIP_OUTPUT === "json";
    return asJson ? current : Readable.from([before], { objectMode: false });
  },
  text: ({ contextArtifact: { revision }, updatedVersion }) =>
    updatedVersion ? `Saved as version ${updatedVersion} (revision ${revision}).` : "Nothing has changed.",
});

/** Answers nothing when the text is left as it was. Text that could not be saved stays on the disk. */
async function editing<Saved>(before: string, save: (edited: string) => Promise<Saved>) {
  const editor = process.env.EDITOR || process.env.VISUAL;
  if (!editor) throw refuse("EDITOR_REQUIRED", "Neither EDITOR nor VISUAL is set.");
  const directory = mkdtempSync(join(tmpdir(), "rip-context-"));
  const file = join(directory, "context.md");
  writeFileSync(file, before);
  // The variable may hold arguments, as in `code --wait`.
  const { status, signal } = spawnSync("sh", ["-c", `${editor} "$1"`, "sh", file], { stdio: "inherit" });
  if (status !== 0) {
    rmSync(directory, { recursive: true });
    throw refuse(
      "EDITOR_FAILED",
      `${editor} ended with ${signal ?? `status ${status}`}, so nothing was saved.`,
    );
  }
  try {
    const edited = await readText(file);
    const saved = edited === before ? undefined : await save(edited);
    rmSync(directory, { recursive: true });
    return saved;
  } catch (error) {
    console.error(`Your text is kept in ${file}`);
    throw error;
  }
}
