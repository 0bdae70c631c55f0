import type { ErrorKinds } from "../error-kind.ts";

export const scenarioErrors = {
  INVALID_SCENARIO: { status: 400, fix: "Correct the fields that the message names. Nothing has been sent." },
  WRONG_TARGET: {
    status: 409,
    fix: "Set TOKENRIP_API_URL and the account as the scenario has them, or change it.",
  },
  REPORT_EXISTS: { status: 409, fix: "Go on with it by `rip test resume`, or give another `--output`." },
} satisfies ErrorKinds;
