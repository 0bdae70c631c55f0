import type { ErrorKinds } from "../error-kind.ts";

export const breakerErrors = {
  BREAKER_OPEN: {
    status: 423,
    fix: "Stop, and tell your operator. Only they can close it, with `rip clear-breaker`.",
  },
} satisfies ErrorKinds;
