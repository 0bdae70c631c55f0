import type { ErrorKinds } from "../error-kind.ts";

export const sessionErrors = {
  MEMORY_TABLE_NOT_FOUND: {
    status: 400,
    fix: "Name one of the tables in the `layers` that the load answered.",
  },
  SESSION_NOT_FOUND: {
    status: 404,
    fix: "Use the token from `rip agent load`, as the account that loaded it.",
  },
  SESSION_EXPIRED: { status: 410, fix: "Start a new session with `rip agent load`." },
  SESSION_ENDED: { status: 410, fix: "Start a new session with `rip agent load`." },
} satisfies ErrorKinds;
