import type { ErrorKinds } from "../error-kind.ts";

export const fileErrors = {
  UPLOAD_INCOMPLETE: {
    status: 400,
    fix: "Send the rest to `PUT /v0/uploads/<upload>?offset=<offset>`, then this request again.",
  },
  HASH_MISMATCH: { status: 400, fix: "Check the SHA-256 that was expected, and transfer the file again." },
  FILE_CHANGED: { status: 409, fix: "Put the original file back, or upload this one under a new key." },
  FILE_EXISTS: { status: 409, fix: "Choose another `--output`, or add `--force` to replace the file." },
  FILE_UNWRITABLE: { status: 400, fix: "Choose an `--output` in a directory that you can write to." },
  INVALID_FORMAT: { status: 400, fix: "Use `--format csv` or `--format json`, and only for a table." },
  UNREADABLE: {
    status: 400,
    fix: "`rip artifact download` saves any content, and `rip artifact cat --text` reads most PDF and DOCX files.",
  },
  SOURCE_CHANGED: {
    status: 409,
    fix: "Start again. When paging, go back to offset 0, or stay on the version you began with by adding `--version`.",
  },
  INVALID_VISIBILITY: {
    status: 400,
    fix: "Choose `link` or `public`. To withdraw an asset, fork it as `private` and delete it.",
  },
  PUBLIC_ASSET_UNSUPPORTED: { status: 400, fix: "Export the table, and upload that file as the asset." },
} satisfies ErrorKinds;
