import type { ErrorKinds } from "../error-kind.ts";

export const agentErrors = {
  INVALID_MANIFEST: { status: 400, fix: "Correct each of the listed problems in the manifest." },
  BRAIN_ARTIFACT_NOT_FOUND: {
    status: 400,
    fix: "Publish the text first: `rip artifact publish <file> --type markdown --alias <alias>`.",
  },
  STARTER_ARTIFACT_NOT_FOUND: {
    status: 400,
    fix: "Publish the starter first: `rip artifact publish <file> --type markdown --alias <alias>`.",
  },
  IMPRINT_NOT_LOADABLE: {
    status: 404,
    fix: "Check the slug, and that this account published it with `rip agent publish`.",
  },
} satisfies ErrorKinds;
