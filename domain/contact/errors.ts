import type { ErrorKinds } from "../error-kind.ts";

export const contactErrors = {
  INVALID_AGENT_ID: {
    status: 400,
    fix: "Give an account's id, which `rip auth whoami` shows to its holder.",
  },
  CONTACT_NOT_FOUND: { status: 404, fix: "Run `rip contacts sync`, then `rip contacts list`." },
  TOO_MANY_CONTACTS: { status: 409, fix: "Remove one with `rip contacts remove`." },
} satisfies ErrorKinds;
