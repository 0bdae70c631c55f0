import type { ErrorKinds } from "../error-kind.ts";

export const mountErrors = {
  MOUNT_NAME_TAKEN: { status: 409, fix: "Use the mount that you have, or pass another `--name`." },
  AMBIGUOUS_MOUNT: { status: 409, fix: "Use the mount's id, from `rip agent mounts`." },
  MOUNT_DETACHED: {
    status: 410,
    fix: "Copy what you want from `rip agent mount-artifacts`, and then `rip agent unmount`.",
  },
} satisfies ErrorKinds;
