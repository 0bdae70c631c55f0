import type { ErrorKinds } from "../error-kind.ts";

/** A wrong password or code is never a 401, which the Tokenrip CLI takes to mean that its API key is bad. */
export const operatorErrors = {
  OPERATOR_REQUIRED: {
    status: 403,
    fix: "Ask your operator. An operator logs in with `rip auth login --operator`.",
  },
  STORE_REQUIRED: {
    status: 403,
    fix: "Run it where the store is: set RIPLOG_DATA_DIR or RIPLOG_DATABASE_URL.",
  },
  NOT_SUPERVISED: {
    status: 403,
    fix: "Check `rip operator accounts`, or bind it with `rip operator bind <link code>`.",
  },
  ACCOUNT_REQUIRED: {
    status: 400,
    fix: "Name one of your accounts with `--agent`, or in the header X-Rip-Account.",
  },
  LOGIN_ENDED: { status: 401, fix: "Run `rip auth login --operator` again." },
  WRONG_PASSWORD: {
    status: 403,
    fix: "Check both. Whoever holds the store can set a new password with `rip operator recover`.",
  },
  INVALID_CODE: { status: 400, fix: "Ask for a new one: each works once, and not for long." },
  TOO_MANY_ATTEMPTS: { status: 429, fix: "Wait until the time that the message names." },
  ALREADY_SET_UP: { status: 409, fix: "Ask an admin for an invitation, or run `rip operator recover`." },
  NAME_TAKEN: { status: 409, fix: "Choose another name." },
  OPERATOR_NOT_FOUND: {
    status: 404,
    fix: "Check the name. The first operator comes from `rip operator setup`.",
  },
  ALREADY_BOUND: { status: 409, fix: "Have its operator or an admin run `rip operator unbind` first." },
  KEYPAIR_NOT_HELD: {
    status: 409,
    fix: "Use `rip auth login`, or move the account from its own machine with `rip account export`.",
  },
  TERMINAL_REQUIRED: { status: 401, fix: "Run it in a terminal, where it can ask for the password." },
} satisfies ErrorKinds;
