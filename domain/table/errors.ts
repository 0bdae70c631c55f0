import type { ErrorKinds } from "../error-kind.ts";

export const tableErrors = {
  UNKNOWN_COLUMN: { status: 400, fix: "Use one of the table's columns; `rip artifact get` lists them." },
  INVALID_VALUE: { status: 400, fix: "Send a value of the column's type." },
  INVALID_CSV: { status: 400, fix: "Mend the line that is named, and import the file again." },
  DUPLICATE_UNIQUE_VALUE: {
    status: 409,
    fix: "Use another value, or update the row that has it with `--upsert-on`.",
  },
  IMPORT_SKIPPED: { status: 409, fix: "Send it again.", retryable: true },
  IMPORT_ABANDONED: { status: 409, fix: "Import the file again." },
} satisfies ErrorKinds;
