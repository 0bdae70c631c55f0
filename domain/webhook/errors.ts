import type { ErrorKinds } from "../error-kind.ts";

export const webhookErrors = {
  WEBHOOK_URL_BLOCKED: {
    status: 400,
    fix: "Use a public address, or start the server with its host:port in RIPLOG_EGRESS_ALLOW.",
  },
  WEBHOOK_NOT_FOUND: { status: 404, fix: "See `rip webhook list`, or add one with `rip webhook add <url>`." },
  WEBHOOK_DISABLED: { status: 409, fix: "Its receiver answered 410 Gone. Remove it, and add it again." },
  TOO_MANY_WEBHOOKS: { status: 409, fix: "Remove one with `rip webhook rm`." },
} satisfies ErrorKinds;
