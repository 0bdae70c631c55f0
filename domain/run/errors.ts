import type { ErrorKinds } from "../error-kind.ts";

export const runErrors = {
  RUN_NOT_FOUND: {
    status: 404,
    fix: "Unset TOKENRIP_RUN_ID, or set it to a run that this account opened with `rip run start`.",
  },
  RUN_ENDED: { status: 409, fix: "Unset TOKENRIP_RUN_ID, or open a new run with `rip run start`." },
} satisfies ErrorKinds;
