import type { ErrorKinds } from "../error-kind.ts";

export const credentialErrors = {
  CREDENTIAL_NOT_FOUND: {
    status: 404,
    fix: "Store it with `rip cred set <kind> --<field>=<value> --server`.",
  },
  CRED_NOT_FOUND: { status: 404, fix: "Store it with `rip cred set <kind> --<field>=<value>`." },
  INVALID_CRED_ARG: { status: 400, fix: "Give each field as `--<field>=<value>`." },
} satisfies ErrorKinds;
