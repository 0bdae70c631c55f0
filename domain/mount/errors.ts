import type { ErrorKinds } from "../error-kind.ts";

export const mountErrors = {
  MOUNT_NAME_TAKEN: { status: 409, fix: "Use the mount that you have, or pass another `--name`." },
} satisfies ErrorKinds;
