import type { ErrorKinds } from "../error-kind.ts";

export const taskErrors = {
  TASK_FINISHED: { status: 409, fix: "Use `rip task retry` or `rip task reopen` to have it done again." },
  TASK_PAUSED: { status: 409, fix: "Run `rip task resume`." },
  TASK_NEEDS_YOU: { status: 409, fix: "Answer its question with `rip task input`." },
  TASK_BLOCKED: { status: 409, fix: "Finish or retry the tasks that it comes after, or cancel it." },
  TASK_RUNNING: { status: 409, fix: "Wait for its worker with `rip task watch`." },
  INVALID_TASK_STATUS: { status: 409, fix: "See where the task stands with `rip task show`." },
  NOT_CLAIMED: { status: 409, fix: "Claim the task first, and name the run that the claim answers." },
  CLAIM_LOST: { status: 409, fix: "Stop working on the task. `rip task runs` shows what became of it." },
} satisfies ErrorKinds;
