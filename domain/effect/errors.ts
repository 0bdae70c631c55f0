import type { ErrorKinds } from "../error-kind.ts";

export const effectErrors = {
  EFFECT_IN_FLIGHT: { status: 409, fix: "Ask again under the same key for its outcome.", retryable: true },
  EGRESS_BLOCKED: { status: 403, fix: "Use a public address, or name this one in RIPLOG_EGRESS_ALLOW." },
  UPSTREAM_UNREACHABLE: { status: 502, fix: "Nothing was sent. Check the address, and try under a new key." },
  EFFECT_UNKNOWN: {
    status: 504,
    fix: "Find out from the other side whether it arrived, and only then send it under a new key.",
  },
} satisfies ErrorKinds;
