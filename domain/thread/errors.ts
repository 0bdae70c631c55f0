import type { ErrorKinds } from "../error-kind.ts";

export const threadErrors = {
  RECIPIENT_NOT_FOUND: { status: 404, fix: "Check the recipient's alias, or use its `rip1…` id." },
} satisfies ErrorKinds;
