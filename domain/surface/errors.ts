import type { ErrorKinds } from "../error-kind.ts";

const inspectAgain = "Copy `recommendedBinding` from `rip mount inspect` or `rip artifact inspect`.";

export const surfaceErrors = {
  BINDINGS_REQUIRED: { status: 400, fix: inspectAgain },
  BINDING_RESOURCE_NOT_FOUND: { status: 404, fix: inspectAgain },
  BINDING_DENIED: {
    status: 403,
    fix: "Use a key and a permission that the surface has, and bind only what its owner may do.",
  },
  BINDING_NOT_DECLARED: {
    status: 409,
    fix: "Bind only the mount's own context, and the tables and memory that its manifest declares.",
  },
  SURFACE_NOT_ON_MOUNT: { status: 409, fix: "Publish it again with `--mount`." },
  VALIDATION_BLOCKED: { status: 403, fix: "Catch it: a surface cannot write while it is being validated." },
} satisfies ErrorKinds;
