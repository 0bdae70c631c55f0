import type { ErrorKinds } from "../error-kind.ts";

export const shareErrors = {
  INVALID_SHARE_LINK: {
    status: 403,
    fix: "Check that the link is whole, or ask whoever shared it for a new one.",
  },
  INVALID_DURATION: { status: 400, fix: "Give a number and one of s, m, h or d, as in 7d." },
  CANNOT_SIGN: {
    status: 400,
    fix: "Run the command where the account was made, or import the account here.",
  },
} satisfies ErrorKinds;
