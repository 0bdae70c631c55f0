import Type from "typebox";
import { pageOfText } from "../../../domain/file/page.ts";
import { shaped } from "../../../domain/problems.ts";
import { Count, Fields } from "../../../domain/schema.ts";
import { versionOf } from "../../../readmodels/artifact/content.ts";
import { ArtifactReference, artifactSubject } from "../../../readmodels/artifact/subject.ts";
import { extractedText, storedText } from "../../../readmodels/file/text.ts";
import { resolve } from "../../../readmodels/subject.ts";
import type { Maker } from "./maker.ts";

const MAX_CHARS = 100_000;

const Args = Fields({
  artifact: ArtifactReference,
  offset: Type.Optional(Count),
  maxChars: Type.Optional(Type.Integer({ minimum: 1, maximum: MAX_CHARS })),
});

/** The row holds none of the text: the mount's other operators may have no right to the document. */
export const docParse: Maker = async (args, scope) => {
  const { artifact: reference, offset = 0, maxChars = MAX_CHARS } = shaped(Args, args, "args");
  const artifact = await resolve(artifactSubject, reference, scope);
  const version = await versionOf(scope.world, artifact);
  const extracted = await extractedText(version, scope);
  const pieces = extracted === undefined ? await storedText(version, scope) : [extracted];
  const { text, nextOffset } = await pageOfText(pieces, offset, maxChars);
  return {
    result: { artifact_id: artifact.id, next_offset: nextOffset },
    quoted: { text },
    cells: { status: "parsed", artifact_id: artifact.id, characters: [...text].length },
  };
};
