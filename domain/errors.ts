import { accountErrors } from "./account/errors.ts";
import { agentErrors } from "./agent/errors.ts";
import { approvalErrors } from "./approval/errors.ts";
import { artifactErrors } from "./artifact/errors.ts";
import { breakerErrors } from "./breaker/errors.ts";
import { clientErrors } from "./client-errors.ts";
import { connectionErrors } from "./connection/errors.ts";
import { contactErrors } from "./contact/errors.ts";
import { credentialErrors } from "./credential/errors.ts";
import { effectErrors } from "./effect/errors.ts";
import type { ErrorKind } from "./error-kind.ts";
import { fileErrors } from "./file/errors.ts";
import { folderErrors } from "./folder/errors.ts";
import { mcpErrors } from "./mcp/errors.ts";
import { memoryErrors } from "./memory/errors.ts";
import { mountErrors } from "./mount/errors.ts";
import { oauthErrors } from "./oauth/errors.ts";
import { operatorErrors } from "./operator/errors.ts";
import { publisherErrors } from "./publisher/errors.ts";
import { runErrors } from "./run/errors.ts";
import { scenarioErrors } from "./scenario/errors.ts";
import { scheduleErrors } from "./schedule/errors.ts";
import { serverErrors } from "./server-errors.ts";
import { sessionErrors } from "./session/errors.ts";
import { shareErrors } from "./share/errors.ts";
import { surfaceErrors } from "./surface/errors.ts";
import { tableErrors } from "./table/errors.ts";
import { taskErrors } from "./task/errors.ts";
import { teamErrors } from "./team/errors.ts";
import { themeErrors } from "./theme/errors.ts";
import { threadErrors } from "./thread/errors.ts";
import { toolErrors } from "./tool/errors.ts";
import { undoErrors } from "./undo/errors.ts";
import { webhookErrors } from "./webhook/errors.ts";
import { workspaceErrors } from "./workspace/errors.ts";

const kinds = {
  ...serverErrors,
  ...clientErrors,
  ...accountErrors,
  ...contactErrors,
  ...operatorErrors,
  ...oauthErrors,
  ...mcpErrors,
  ...runErrors,
  ...undoErrors,
  ...artifactErrors,
  ...fileErrors,
  ...folderErrors,
  ...tableErrors,
  ...teamErrors,
  ...shareErrors,
  ...threadErrors,
  ...webhookErrors,
  ...agentErrors,
  ...publisherErrors,
  ...mountErrors,
  ...effectErrors,
  ...credentialErrors,
  ...connectionErrors,
  ...workspaceErrors,
  ...memoryErrors,
  ...sessionErrors,
  ...toolErrors,
  ...themeErrors,
  ...surfaceErrors,
  ...approvalErrors,
  ...breakerErrors,
  ...taskErrors,
  ...scheduleErrors,
  ...scenarioErrors,
};

export type ErrorCode = keyof typeof kinds;

export const errorCatalogue: Record<ErrorCode, ErrorKind> = kinds;

/** Fields that a failure adds to its envelope. The Tokenrip CLI needs `details` and `errors` to be arrays. */
export interface RefusalFields {
  details?: { path: (string | number)[]; message: string }[];
  errors?: { code: string; message: string; path?: (string | number)[] }[];
  [field: string]: unknown;
}

/** An expected "no", as opposed to a fault. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fields: RefusalFields = {},
  ) {
    super(message);
  }

  get status(): number {
    return errorCatalogue[this.code].status;
  }
}

export const refuse = (code: ErrorCode, message: string, fields?: RefusalFields) =>
  new Refusal(code, message, fields);

/** A path as a caller would write it: `rows[2].company`. */
export function fieldName(path: (string | number)[]): string {
  const steps = path.map((step) =>
    /^[A-Za-z_][\w-]{0,63}$/.test(`${step}`)
      ? `.${step}`
      : `[${/^\d+$/.test(`${step}`) ? step : JSON.stringify(`${step}`.slice(0, 64))}]`,
  );
  return steps.join("").replace(/^\./, "") || "The input";
}

/** Bad input, with the field named: `invalid("title", "must not be blank")`. */
export function invalid(
  field: string | (string | number)[],
  problem: string,
  code: ErrorCode = "INVALID_FIELD",
) {
  const path = typeof field === "string" ? [field] : [...field];
  return refuse(code, `${fieldName(path)} ${problem}.`, { details: [{ path, message: problem }] });
}
