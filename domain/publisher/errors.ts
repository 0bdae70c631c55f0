import type { ErrorKinds } from "../error-kind.ts";

export const publisherErrors = {
  PUBLISHER_REQUIRED: { status: 403, fix: "Run `rip publisher apply`, and ask an admin to approve it." },
  PUBLISHER_NOT_FOUND: {
    status: 404,
    fix: "See `rip publisher show`, or make one with `rip publisher apply`.",
  },
  PUBLISHER_ALREADY_EXISTS: { status: 409, fix: "Change the application with `rip publisher update`." },
  PUBLISHER_LOCKED: { status: 409, fix: "Ask an admin to revoke the approval first." },
  PUBLISHER_NOT_APPROVED: { status: 409, fix: "Use `rip admin publisher reject` for an application." },
} satisfies ErrorKinds;
