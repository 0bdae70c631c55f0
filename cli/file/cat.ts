import { Readable } from "node:stream";
import { refuse } from "../../domain/errors.ts";
import { artifactIn, versionFlags, versionIn } from "../artifact/reference.ts";
import type { Client } from "../client/client.ts";
import type { Input, Output } from "../client/operations.ts";
import { command, integer, type Result, text, toggle } from "../command.ts";
import { at } from "../replay/at.ts";

export const LARGEST_PAGE = 1_000_000;

export const pageFlags = {
  offset: integer("n", "Answer a page that begins after this many characters."),
  "max-chars": integer("n", "Answer a page of at most this many characters; 24,000 unless given."),
  "source-version": text("version", "The page before's sourceVersion: refuse if the text has changed."),
};

export function pageText({
  text: page,
  unreadable,
  parseNote,
  nextOffset,
  sourceVersion,
}: Output<"artifact.read">) {
  if (unreadable) return `Unreadable: ${parseNote}`;
  if (nextOffset === null) return page;
  return `${page}\n\nThere is more: --offset ${nextOffset} --source-version ${sourceVersion}`;
}

export const cat = command({
  summary: "Print an artifact's content byte for byte, a page of it, or the text of a PDF or DOCX.",
  example: "rip artifact cat report --offset 0 --max-chars 24000",
  args: ["artifact"],
  flags: {
    ...versionFlags,
    at,
    text: toggle("Print the text in a PDF or DOCX."),
    ...pageFlags,
  },
  async run({ args, flags, client }): Promise<Result<Output<"artifact.read">>> {
    const named = {
      artifact: artifactIn(args.artifact),
      version: versionIn(flags),
      at: flags.at,
    };
    const { offset, "max-chars": maxChars, "source-version": sourceVersion, text: extract } = flags;
    if ((offset ?? maxChars ?? sourceVersion) !== undefined || (extract && client.globals.json))
      return client.call("artifact.read", { ...named, offset, maxChars, sourceVersion, extract });
    return extract ? wholeText(named, client) : client.call("artifact.cat", named);
  },
  text: pageText,
});

async function wholeText(named: Input<"artifact.read">, client: Client): Promise<Readable> {
  async function* pages() {
    const next = { ...named, maxChars: LARGEST_PAGE, extract: true };
    for (;;) {
      const { data } = await client.call("artifact.read", next);
      if (data.unreadable) throw refuse("UNREADABLE", `The artifact is unreadable. ${data.parseNote}`);
      yield data.text;
      if (data.nextOffset === null) return;
      next.offset = data.nextOffset;
      next.sourceVersion = data.sourceVersion;
    }
  }
  return Readable.from(pages(), { objectMode: false });
}
