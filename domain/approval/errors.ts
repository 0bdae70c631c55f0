import type { ErrorKinds } from "../error-kind.ts";

export const approvalErrors = {
  APPROVAL_REQUIRED: {
    status: 403,
    fix: "Do not ask again: the server sends it once it is approved. Wait with `rip approval wait <proposal_id>`.",
  },
  PROPOSAL_CLOSED: { status: 409, fix: "See how it ended with `rip approval show`." },
  PROPOSAL_STALE: { status: 409, fix: "Decline it. Its account can propose it again, as things are now." },
  TOO_MANY_PROPOSALS: {
    status: 429,
    fix: "Wait for an operator to decide some, or withdraw some with `rip clear-proposal`.",
  },
} satisfies ErrorKinds;
