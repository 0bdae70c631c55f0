import type { ErrorKinds } from "../error-kind.ts";

export const accountErrors = {
  REGISTRATION_CLOSED: {
    status: 403,
    fix: "Have an operator run `rip operator code`, then add `--code <code>` to the command.",
  },
  INVALID_TOKEN: { status: 400, fix: "Sign a new one, and check this machine's clock." },
  INVALID_EXPORT: { status: 400, fix: "Give the blob that `rip account export` printed, whole." },
  UNSUPPORTED_VERSION: { status: 400, fix: "Export it again, or import it with a newer rip." },
  DECRYPT_FAILED: { status: 400, fix: "Pass `--agent` with the account that it was exported to." },
  LAST_IDENTITY: { status: 409, fix: "Create or import another account first." },
  ACCOUNT_NOT_FOUND: { status: 404, fix: "Check the account's id or alias." },
  ACCOUNT_EXISTS: { status: 409, fix: "Use the account that you have, or make a new keypair." },
  ALIAS_TAKEN: { status: 409, fix: "Choose another alias." },
  READ_ONLY_KEY: { status: 403, fix: "Use a key that can write." },
  KEY_OUTLIVES_MAKER: { status: 403, fix: "Ask for a shorter life, or use a key that lasts longer." },
  KEY_NOT_FOUND: { status: 404, fix: "Run `rip auth keys list` to see the ids and names." },
  KEY_NAME_TAKEN: { status: 409, fix: "Choose another name, or revoke that key first." },
  TOO_MANY_KEYS: { status: 409, fix: "Revoke one with `rip auth keys revoke`." },
} satisfies ErrorKinds;
