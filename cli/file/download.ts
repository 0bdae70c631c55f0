import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { safeFileName } from "../../domain/file/media.ts";
import { artifactIn, versionFlags, versionIn } from "../artifact/reference.ts";
import type { Client } from "../client/client.ts";
import type { Output } from "../client/operations.ts";
import { command, text } from "../command.ts";
import { fileNameOf, placedText, placeFlags, placing } from "./place.ts";

type Artifact = Output<"artifact.get">;

export const download = command({
  summary: "Save an artifact to a file, checked against its SHA-256.",
  example: "rip artifact download slides --output slides.pdf",
  args: ["artifact"],
  flags: {
    ...versionFlags,
    ...placeFlags,
    format: text("csv|json", "The form in which to save a table; csv unless given."),
  },
  async run({ args, flags, client }) {
    const { format } = flags;
    const version = versionIn(flags);
    const place = placing(flags);

    const reference = artifactIn(args.artifact);
    const { data: artifact, position, offline } = await client.call("artifact.get", { artifact: reference });
    if (artifact.type !== "table" && format !== undefined)
      throw refuse("INVALID_FORMAT", `--format is for tables, and the artifact is ${artifact.type}.`);
    const offered =
      artifact.type === "table" && !version
        ? rowsOf(artifact, format, client)
        : await contentOf(artifact, reference, version, client);
    const data = await place(offered);
    return { ...success("artifact.download", data, { position }), offline };
  },
  text: placedText,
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
  const name = await fileNameOf(reference.replace(/^.*\//, ""), mimeType);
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
