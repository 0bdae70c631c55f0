import type { ErrorKinds } from "../error-kind.ts";

export const workspaceErrors = {
  WORKSPACE_NOT_FOUND: {
    status: 404,
    fix: "Run `rip workspace list` to see the workspaces that you are in.",
  },
  WORKSPACE_SLUG_TAKEN: { status: 409, fix: "Choose another slug." },
  AMBIGUOUS_WORKSPACE_SLUG: { status: 409, fix: "Use the workspace's id, from `rip workspace list`." },
  WORKSPACE_ARCHIVED: { status: 409, fix: "Ask one of its admins to run `rip workspace unarchive`." },
  WORKSPACE_LIMIT_REACHED: {
    status: 409,
    fix: "Remove what is no longer needed, or start another workspace.",
  },
  WORKSPACE_SLOT_NOT_FOUND: { status: 404, fix: "Use a name from the manifest's `workspaceBindings`." },
  WORKSPACE_BINDING_READ_ONLY: {
    status: 403,
    fix: "Write outside the session's run, or have the manifest declare the slot as `read-write`.",
  },
  INVALID_WORKSPACE_BINDING: { status: 400, fix: "Write a binding as `<slot>=<workspace>`." },
  ALREADY_OWNED: {
    status: 409,
    fix: "Link the artifact instead, or take it out of the workspace that owns it.",
  },
  NOTE_NOT_FOUND: { status: 404, fix: "Run `rip workspace note list <workspace> --include-archived`." },
  INVALID_MATURITY: { status: 400, fix: "Use one of the states that `rip workspace show` lists." },
  PROMOTION_BLOCKED: { status: 409, fix: "Link more notes to it, if it has a higher state to reach." },
} satisfies ErrorKinds;
