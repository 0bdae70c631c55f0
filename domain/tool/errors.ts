import type { ErrorKinds } from "../error-kind.ts";

export const toolErrors = {
  INVALID_CAPABILITIES: {
    status: 400,
    fix: "Pass a JSON array of the `requires` entries of the probe manifest that are met, or `[]`.",
  },
  INVALID_PROBED_AT: { status: 400, fix: "Pass `fresh`, or the time at which the harness was probed." },
  INVALID_PROVENANCE: { status: 400, fix: "Pass `harness`, `webhook` or `system`." },
  TOOL_BINDING_NOT_FOUND: {
    status: 404,
    fix: "Use a `bind` from the `toolBindings` that the load answered.",
  },
  TOOL_UNAVAILABLE: { status: 409, fix: "Set the tool up as the message says." },
  TOOL_CREDENTIAL_INVALID: { status: 409, fix: "Store it again with `rip cred set <kind> … --server`." },
  TOOL_NOT_EXECUTABLE: { status: 400, fix: "Report what arrived with `rip agent tool-submit`." },
  TOOL_MODE_REJECTS_EXECUTE: {
    status: 400,
    fix: "Do the work in the harness, and report it with `rip agent tool-submit`.",
  },
  TOOL_MODE_REJECTS_SUBMIT: { status: 400, fix: "Have the server do the work: `rip agent tool-execute`." },
  TOOL_HAS_NO_TABLE: {
    status: 400,
    fix: "Give the tool a `binds.table` in the manifest, and publish it again.",
  },
  TOOL_NONCE_REUSED: { status: 409, fix: "Give each new payload a nonce of its own." },
  TOOL_FAILED: { status: 424, fix: "Nothing was sent. Mend what the message names, and call it again." },
  UNSUPPORTED_CHARACTER: { status: 400, fix: "Take the character out, or publish the text as Markdown." },
  MAIL_ADDRESS_UNKNOWN: { status: 403, fix: "Write to the `address` that loading the agent answers." },
  MAIL_ALREADY_RECEIVED: {
    status: 409,
    fix: "Nothing: the first delivery is kept, and the hook answers 200.",
  },
} satisfies ErrorKinds;
