import type { ErrorKinds } from "../error-kind.ts";

export const connectionErrors = {
  MISSING_SECRET: { status: 400, fix: "Pass `--secret-env <VAR>` or `--secret-stdin`." },
  INVALID_KV: { status: 400, fix: "Give each pair as `name=value`." },
  INVALID_GRANTS: { status: 400, fix: "Give `--connections` a JSON array of names." },
  INVALID_CONNECTION_BINDING: { status: 400, fix: "Give `slot=name`, with a slot that the agent declares." },
  CONNECTION_NOT_GRANTED: {
    status: 403,
    fix: "Use `rip agent mount-grants` or `rip agent mount-connection`.",
  },
  PATH_NOT_ALLOWED: { status: 403, fix: "Use a path that `rip connection get` lists as allowed." },
  UNKNOWN_CONNECTION: { status: 404, fix: "See `rip connection list`, with `--team` for a team's mount." },
  CONNECTION_NAME_TAKEN: {
    status: 409,
    fix: "Pass another `--name`, or disable the connection that has it.",
  },
  CONNECTION_DISABLED: { status: 409, fix: "Create the connection again, and grant the new one." },
  CONNECTION_RATE_LIMITED: { status: 429, fix: "Wait until the time that the message gives." },
  CONNECTION_QUOTA_EXCEEDED: { status: 429, fix: "Wait until the time that the message gives." },
  RESPONSE_UNUSABLE: {
    status: 502,
    fix: "The request did arrive. Ask for a smaller or an uncompressed answer.",
  },
} satisfies ErrorKinds;
