import type { ErrorKinds } from "../error-kind.ts";

export const sessionErrors = {
  INVALID_LOAD_PARAMS: {
    status: 400,
    fix: "Name an agent, with at most one of `--team` and `--personal`, or else a mount.",
  },
  COMMAND_NOT_FOUND: { status: 400, fix: "Pass one of the commands that the message lists, or none." },
  INVALID_RECORD: { status: 400, fix: "Give a JSON object, either inline or in a file." },
  INVALID_REWRITE: { status: 400, fix: "Give exactly one of `--content` and `--content-from`." },
  INVALID_END: { status: 400, fix: "Give `--output-from` and `--output-title` together." },
  SESSION_OUTPUT_NOT_PERMITTED: { status: 403, fix: "End the session again, without the output." },
  SESSION_NOT_FOUND: {
    status: 404,
    fix: "Use the token from `rip agent load`, as the account that loaded it.",
  },
  SESSION_EXPIRED: { status: 410, fix: "Start a new session with `rip agent load`." },
  SESSION_ENDED: { status: 410, fix: "Start a new session with `rip agent load`." },
  RATE_LIMITED: { status: 429, fix: "Wait until the time that the message names." },
} satisfies ErrorKinds;
