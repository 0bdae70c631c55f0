import type { ErrorKinds } from "../error-kind.ts";

export const artifactErrors = {
  INVALID_TYPE: { status: 400, fix: "Use markdown, html, chart, code, text, json, csv or table." },
  INVALID_ARTIFACT_TYPE: {
    status: 400,
    fix: "Tables take rows (`rip table`); other artifacts take versions (`rip artifact update`).",
  },
  ARTIFACT_IN_USE: {
    status: 409,
    fix: "Publish the agent without it first, or erase only its content with `rip redact`.",
  },
  LAST_VERSION: {
    status: 409,
    fix: "Delete the whole artifact, add another version first, or empty this one with `rip redact version`.",
  },
  AMBIGUOUS_ALIAS: { status: 409, fix: "Name the owner too, as in `~owner/alias`, or use the id." },
} satisfies ErrorKinds;
