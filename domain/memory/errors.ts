import type { ErrorKinds } from "../error-kind.ts";

export const memoryErrors = {
  MEMORY_TABLE_NOT_FOUND: {
    status: 400,
    fix: "Name one of the tables in the `layers` that the load answered.",
  },
  MEMORY_ARTIFACT_NOT_FOUND: {
    status: 400,
    fix: "Name the `logicalAlias` of one of the memory artifacts in the `layers` that the load answered.",
  },
  MEMORY_TOO_LARGE: { status: 413, fix: "Condense the text to the size that the message names." },
  REWRITE_LIMIT_REACHED: { status: 429, fix: "Keep the change for the next session." },
} satisfies ErrorKinds;
