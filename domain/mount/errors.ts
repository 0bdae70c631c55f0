import type { ErrorKinds } from "../error-kind.ts";

export const mountErrors = {
  MOUNT_NAME_TAKEN: { status: 409, fix: "Use the mount that you have, or pass another `--name`." },
  AMBIGUOUS_MOUNT: { status: 409, fix: "Use the mount's id, from `rip agent mounts`." },
  MOUNT_DETACHED: {
    status: 410,
    fix: "Copy what you want from `rip agent mount-artifacts`, and then `rip agent unmount`.",
  },
  TEAM_HAS_MOUNTS: { status: 409, fix: "Copy what you want from them, and `rip agent unmount` each one." },
  MOUNT_TABLE_NOT_FOUND: { status: 404, fix: "See `rip agent table list` for the mount's tables." },
  NO_ROWS: { status: 404, fix: "Ask again once the agent has written to the table." },
  WORKFLOW_TABLE_READONLY: { status: 409, fix: "Use `rip agent table append`." },
  INVALID_MOUNT_CONTEXT: { status: 400, fix: "Keep only one of them." },
  EDITOR_REQUIRED: { status: 400, fix: "Set EDITOR, or use `--from-file`." },
  EDITOR_FAILED: { status: 400, fix: "Check EDITOR, or use `--from-file`." },
  INVALID_IMPRINT_CONFIG: { status: 400, fix: "Pass a JSON object, or `null`." },
  INVALID_SET: { status: 400, fix: "Give each cell once, as `--set column=value`." },
  NO_FIELDS: { status: 400, fix: "Add a flag that says what to change." },
  INVALID_ROWS: { status: 400, fix: "Put the rows in square brackets, even a single one." },
} satisfies ErrorKinds;
