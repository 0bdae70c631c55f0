import type { ErrorKinds } from "../error-kind.ts";

export const mcpErrors = {
  NO_SUCH_TOOL: { status: 404, fix: "Use a tool from the list, or connect as the message says." },
  ANSWER_CHANGED: { status: 409, fix: "Call it again without `part`, and read from the start." },
} satisfies ErrorKinds;
