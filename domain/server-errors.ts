import type { ErrorKinds } from "./error-kind.ts";

export const serverErrors = {
  INVALID_FIELD: { status: 400, fix: "Correct the field that the message names." },
  INVALID_JSON: { status: 400, fix: "Send well-formed JSON, encoded as UTF-8." },
  INVALID_REQUEST: { status: 400, fix: "Check the request's URL, headers and content type." },
  INVALID_SETTING: { status: 400, fix: "Correct the flag or variable that the message names." },
  UNAUTHORIZED: { status: 401, fix: "Send a valid API key; `rip auth register` gets a new one." },
  FORBIDDEN: { status: 403, fix: "Ask the owner to do it, or act as an account that may." },
  ADMIN_REQUIRED: {
    status: 403,
    fix: "Use an admin's login with `--profile`, or the store itself: set RIPLOG_DATA_DIR or RIPLOG_DATABASE_URL.",
  },
  UNTRUSTED_ORIGIN: {
    status: 403,
    fix: "Call the server by its own address, or start it with that address as `--public-url`.",
  },
  NOT_FOUND: { status: 404, fix: "Check the id or alias, and that this account may see it." },
  ROUTE_NOT_FOUND: { status: 404, fix: "Check the method and path against docs/api.md." },
  IDEMPOTENCY_CONFLICT: { status: 409, fix: "Send the original request again, or use a new key." },
  REVISION_CONFLICT: { status: 409, fix: "Read it again, merge your change, and send the current revision." },
  REBUILD_RUNNING: { status: 409, fix: "Wait for the other rebuild or verification to end." },
  STORE_IN_USE: { status: 409, fix: "Stop the other process, or use another `--data-dir`." },
  STORE_MISMATCH: { status: 409, fix: "Use the release and the settings that this store was made with." },
  STORE_NOT_EMPTY: {
    status: 409,
    fix: "Restore into a new database, and a new data directory or S3 prefix.",
  },
  BACKUP_DAMAGED: {
    status: 400,
    fix: "Use another copy of the file, or another backup. Nothing was restored.",
  },
  WRONG_MASTER_KEY: {
    status: 403,
    fix: "Set RIPLOG_MASTER_KEY to the right key, or put its `master.key` in the data directory.",
  },
  STORE_NOT_FOUND: { status: 404, fix: "Start `rip serve`, or set RIPLOG_DATA_DIR or RIPLOG_DATABASE_URL." },
  ADDRESS_IN_USE: { status: 409, fix: "Stop the other program, or pass another `--port`." },
  ANSWER_ERASED: { status: 410, fix: "Do not send it again: it was applied, and later erased." },
  PAYLOAD_TOO_LARGE: { status: 413, fix: "Send less, or raise the server setting that the message names." },
  STORAGE_FULL: {
    status: 403,
    fix: "Delete artifacts or threads for good, or ask an admin to raise the quota.",
  },
  TOO_MANY_REQUESTS: {
    status: 429,
    fix: "Send it again after `Retry-After`, and send fewer at once.",
    retryable: true,
  },
  INTERNAL_ERROR: { status: 500, fix: "See the server's log, and report the fault." },
  LOG_BROKEN: { status: 500, fix: "Restore the store from a backup made before the damage." },
  PROJECTIONS_DIFFER: { status: 500, fix: "Run `rip projections rebuild`." },
  NOT_SUPPORTED: { status: 501, fix: "Do without what the message names." },
  UNAVAILABLE: { status: 503, fix: "Send it again shortly, under the same key.", retryable: true },
  REBUILDING: {
    status: 503,
    fix: "Keep sending it, under the same key, until the rebuild ends.",
    retryable: true,
  },
  OVERLOADED: { status: 503, fix: "Send it again after `Retry-After`, under the same key.", retryable: true },
  UNFINISHED: {
    status: 503,
    fix: "The server keeps trying, and its log says why it fails. To know when it is done, send it again under the same key: `rip request resume <key>`.",
    retryable: true,
  },
  OUTCOME_UNKNOWN: {
    status: 503,
    fix: "Send it again under the same key: `rip request list`, then `rip request resume <key>`.",
    retryable: true,
  },
} satisfies ErrorKinds;
