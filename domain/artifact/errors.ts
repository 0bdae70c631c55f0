import type { ErrorKinds } from "../error-kind.ts";

export const artifactErrors = {
  INVALID_TYPE: { status: 400, fix: "Use markdown, html, chart, code, text, json, csv or table." },
  INVALID_ARTIFACT_TYPE: {
    status: 400,
    fix: "Tables take rows (`rip table`); other artifacts take versions (`rip artifact update`).",
  },
  AMBIGUOUS_ALIAS: { status: 409, fix: "Name the owner too, as in `~owner/alias`, or use the id." },
} satisfies ErrorKinds;
