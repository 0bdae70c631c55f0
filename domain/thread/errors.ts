import type { ErrorKinds } from "../error-kind.ts";

export const threadErrors = {
  INVALID_REF: { status: 400, fix: "Give an artifact's id, or a full http or https URL." },
  RECIPIENT_NOT_FOUND: { status: 404, fix: "Check the recipient's alias, or use its `rip1…` id." },
  THREAD_CLOSED: { status: 409, fix: "Run `rip thread reopen <id>`, or start another thread." },
  THREAD_FULL: { status: 409, fix: "Remove a ref, or use a team's thread for that many accounts." },
} satisfies ErrorKinds;
