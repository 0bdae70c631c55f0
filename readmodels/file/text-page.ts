import Type, { type Static, type TObject } from "typebox";
import type { Version } from "../../domain/artifact/version.ts";
import { Refusal, refuse } from "../../domain/errors.ts";
import { pageOfText } from "../../domain/file/page.ts";
import { Count, Line, Nullable, Uuid } from "../../domain/schema.ts";
import { Attributed, attributed, writerOf } from "../author.ts";
import type { Scope } from "../scope.ts";
import { extractedText, storedText } from "./text.ts";

export const USUAL_PAGE = 24_000;

export const Paging = {
  offset: Type.Optional(Count),
  maxChars: Type.Optional(
    Type.Integer({ minimum: 1, maximum: 1_000_000, description: "Page size; 24,000 unless given." }),
  ),
  sourceVersion: Type.Optional(Line(100)),
};

export const TextPage = Type.Object({
  artifactId: Uuid,
  mimeType: Type.String(),
  ...Attributed.properties,
  text: Type.String(),
  offset: Count,
  nextOffset: Nullable(Count),
  complete: Type.Boolean(),
  sourceVersion: Type.String(),
  unreadable: Type.Boolean(),
  parseNote: Nullable(Type.String()),
});

/** A page of a version's text. With `extract`, of the text in it where it is a PDF or DOCX. */
export async function textPage(
  version: Version,
  {
    offset = 0,
    maxChars = USUAL_PAGE,
    extract,
    ...input
  }: Static<TObject<typeof Paging>> & { extract?: boolean },
  scope: Scope,
): Promise<Static<typeof TextPage>> {
  // Offsets in extracted text mean nothing in the stored text, so the two count as different sources.
  const sourceVersion = extract ? `${version.id}.text` : version.id;
  if (input.sourceVersion !== undefined && input.sourceVersion !== sourceVersion) {
    const message = `The text now comes from ${sourceVersion}, not from ${input.sourceVersion}.`;
    throw refuse("SOURCE_CHANGED", message, { sourceVersion });
  }
  const written = await attributed(writerOf(version), scope);
  const source = {
    artifactId: version.artifactId,
    mimeType: version.mimeType,
    ...written,
    offset,
    sourceVersion,
  };
  try {
    const extracted = extract ? await extractedText(version, scope) : undefined;
    const pieces = extracted === undefined ? await storedText(version, scope) : [extracted];
    const found = await pageOfText(pieces, offset, maxChars);
    return { ...source, ...found, complete: found.nextOffset === null, unreadable: false, parseNote: null };
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "UNREADABLE")) throw error;
    return {
      ...source,
      text: "",
      nextOffset: null,
      complete: false,
      unreadable: true,
      parseNote: error.message,
    };
  }
}
