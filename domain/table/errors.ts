import type { ErrorKinds } from "../error-kind.ts";

export const tableErrors = {
  UNKNOWN_COLUMN: { status: 400, fix: "Use one of the table's columns; `rip artifact get` lists them." },
  INVALID_VALUE: { status: 400, fix: "Send a value of the column's type." },
} satisfies ErrorKinds;
