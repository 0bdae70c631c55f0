import type { ErrorKinds } from "./error-kind.ts";

/** Failures that arise in the CLI, before or instead of an answer from the server. */
export const clientErrors = {
  USAGE: { status: 400, fix: "Add `--help` to the command to see how it is used." },
  INVALID_ARGS: { status: 400, fix: "Give the content one way only: a file, `-` or `--content`." },
  MISSING_OPTION: { status: 400, fix: "Add one of the flags that the message names." },
  CONFLICTING_OPTIONS: { status: 400, fix: "Keep only one of the flags that the message names." },
  INVALID_OUTPUT_FORMAT: { status: 400, fix: "Give json, human or auto." },
  NO_TOUR: { status: 409, fix: "Run `rip tour`." },
  MISSING_ID: { status: 400, fix: "Run the command that `rip tour` shows, then `rip tour next <id>`." },
  INVALID_STATE: { status: 409, fix: "Run `rip tour restart`." },
  FILE_NOT_FOUND: { status: 400, fix: "Check the path." },
  FILE_UNREADABLE: { status: 400, fix: "Check that the path is a readable file, saved as UTF-8." },
  CONFIG_UNREADABLE: { status: 400, fix: "Repair the file, or move it away. It has not been changed." },
  CONFIG_UNWRITABLE: { status: 400, fix: "Set TOKENRIP_CONFIG_DIR to a directory that you can write to." },
  NO_IDENTITY: { status: 401, fix: "Run `rip account create --alias <name>`." },
  NO_API_KEY: { status: 401, fix: "Run `rip auth register`, or set TOKENRIP_API_KEY." },
  IDENTITY_NOT_FOUND: { status: 401, fix: "Run `rip account list` to see the names." },
  AMBIGUOUS_IDENTITY: { status: 401, fix: "Run `rip account use <name>`, or pass `--agent <name>`." },
  REQUEST_NOT_FOUND: { status: 404, fix: "Run `rip request list` to see what is pending." },
  NETWORK_ERROR: { status: 503, fix: "Start `rip serve`, or check TOKENRIP_API_URL.", retryable: true },
  AUTH_FAILED: { status: 503, fix: "Start `rip serve`, or check TOKENRIP_API_URL.", retryable: true },
  TIMEOUT: { status: 503, fix: "Try again; if it keeps happening, see the server's log.", retryable: true },
} satisfies ErrorKinds;
