import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { safeFileName } from "../../domain/file/media.ts";
import { versionFlags } from "../artifact/read.ts";
import { artifactIn } from "../artifact/reference.ts";
import type { Client } from "../client/client.ts";
import type { Output } from "../client/operations.ts";
import { command, text, toggle } from "../command.ts";
import { details } from "../render.ts";
import { size } from "./progress.ts";

type Artifact = Output<"artifact.get">;

export const download = command({
  summary: "Save an artifact to a file, checked against its SHA-256.",
  example: "rip artifact download slides --output slides.pdf",
  args: ["artifact"],
  flags: {
    ...versionFlags,
    output: text("path", "The file to write, or a directory for it; the working directory unless given."),
    format: text("csv|json", "The form in which to save a table; csv unless given."),
    hash: text("sha256", "Save nothing unless the bytes have this SHA-256."),
    force: toggle("Replace a file that is already there."),
  },
  async run({ args, flags, client }) {
    const { output = ".", format, force } = flags;
    const version = flags.version ?? flags["version-id"];
    const hash = flags.hash?.toLowerCase().replace(/^sha256:/, "");
    if (hash !== undefined && !/^[0-9a-f]{64}$/.test(hash))
      throw refuse("USAGE", "--hash takes a SHA-256, as 64 hexadecimal digits.");
    if (output === "-") throw refuse("USAGE", "A download goes to a file. `rip artifact cat` prints one.");

    const reference = artifactIn(args.artifact);
    const { data: artifact, position, offline } = await client.call("artifact.get", { artifact: reference });
    if (artifact.type !== "table" && format !== undefined)
      throw refuse("INVALID_FORMAT", `--format is for tables, and the artifact is ${artifact.type}.`);
    const { name, mimeType, open, sha256, sizeBytes } =
      artifact.type === "table" && !version
        ? rowsOf(artifact, format, client)
        : await contentOf(artifact, reference, version, client);

    const isDirectory = /[/\\]$/.test(output) || (await stat(output).catch(() => undefined))?.isDirectory();
    const file = isDirectory ? resolve(output, name) : resolve(output);
    const hashes = [sha256, hash].filter((each) => each !== undefined);
    const saved = await (await import("./save.ts")).save(file, open, { hashes, sizeBytes, force });
    const data = { file, mimeType, ...saved, verified: hashes.length > 0 };
    return { ...success("artifact.download", data, { position }), offline };
  },
  text: ({ file, sizeBytes, mimeType, sha256, verified }) =>
    details(`Saved ${file}`, {
      size: size(sizeBytes),
      type: mimeType,
      sha256: verified ? `${sha256} (verified)` : sha256,
    }),
});

/** The version is pinned, so that the hash and the bytes belong together even if another is added meanwhile. */
async function contentOf(
  { id, currentVersionId }: Artifact,
  reference: string,
  asked: string | undefined,
  client: Client,
) {
  const pinned = { artifact: id, version: asked ?? currentVersionId ?? "" };
  const { mimeType, sha256, sizeBytes } = (await client.call("artifact.version", pinned)).data;
  const extension = (await import("mime")).default.getExtension(mimeType) ?? "bin";
  const name = safeFileName(reference.replace(/^.*\//, ""), extension);
  return { name, mimeType, sha256, sizeBytes, open: () => client.call("artifact.cat", pinned) };
}

function rowsOf({ id, title }: Artifact, format = "csv", client: Client) {
  if (format !== "csv" && format !== "json")
    throw refuse("INVALID_FORMAT", `${JSON.stringify(format)} is not a format for a table.`);
  return {
    name: safeFileName(title, format),
    mimeType: format === "csv" ? "text/csv" : "application/json",
    sha256: undefined,
    sizeBytes: undefined,
    open: () => client.call("table.export", { artifact: id, format }),
  };
}
