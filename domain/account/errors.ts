import type { ErrorKinds } from "../error-kind.ts";

export const accountErrors = {
  REGISTRATION_CLOSED: {
    status: 403,
    fix: "Have an operator run `rip operator code`, then run `rip account create --code <code>`.",
  },
  INVALID_TOKEN: { status: 400, fix: "Sign a new one, and check this machine's clock." },
  ACCOUNT_NOT_FOUND: { status: 404, fix: "Check the account's id or alias." },
  ACCOUNT_EXISTS: { status: 409, fix: "Use the account that you have, or make a new keypair." },
  ALIAS_TAKEN: { status: 409, fix: "Choose another alias." },
} satisfies ErrorKinds;
