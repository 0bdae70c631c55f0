import type { ErrorKinds } from "../error-kind.ts";

export const undoErrors = {
  UNDO_CONFLICT: {
    status: 409,
    fix: "Undo the other run first, or add `--skip-conflicts` to leave what it changed as it is.",
  },
  UNDO_TOO_LARGE: {
    status: 413,
    fix: "Undo the runs inside it one by one, newest first, or raise the limit.",
  },
  VERSION_RESTORED: {
    status: 409,
    fix: "Add another version first, or erase both with `rip redact`.",
  },
} satisfies ErrorKinds;
