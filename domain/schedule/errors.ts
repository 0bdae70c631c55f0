import type { ErrorKinds } from "../error-kind.ts";

export const scheduleErrors = {
  SCHEDULE_UNCONFIRMED: {
    status: 409,
    fix: "Have an operator run `rip approval decide`. If the proposal has closed, `rip schedule refine` makes another.",
  },
  SCHEDULE_ENDED: { status: 409, fix: "Make another with `rip task create --schedule`." },
} satisfies ErrorKinds;
