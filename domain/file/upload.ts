import Type, { type Static } from "typebox";
import { type Caller, holderOf } from "../caller.ts";
import { refuse } from "../errors.ts";
import { digest } from "../mint.ts";
import { Count, Fields, Matching } from "../schema.ts";

export const UploadName = Matching(/^[\w-]{1,128}$/, "1 to 128 letters, digits, hyphens or underscores");

const MediaType = Matching(
  /^[\w.+-]{1,127}\/[\w.+-]{1,127}( *;[ -~]{0,200})?$/,
  "a media type such as application/pdf",
);

/** How a write names bytes that travel apart from it. Its idempotency key so covers them too. */
export const UploadedFile = Fields({
  upload: UploadName,
  sizeBytes: Count,
  sha256: Matching(/^[0-9a-f]{64}$/, "a SHA-256 in lowercase hexadecimal"),
});
export type UploadedFile = Static<typeof UploadedFile>;

/** The fields of a write that takes a file in place of `content`. */
export const fileFields = { file: Type.Optional(UploadedFile), mimeType: Type.Optional(MediaType) };

export const incomplete = (offset: number) =>
  refuse("UPLOAD_INCOMPLETE", `Only ${offset} bytes of the file have arrived.`, { offset });

/** Each account, and each share link, has upload names of its own. */
export const stagedPrefix = (caller: Caller) => digest(`${holderOf(caller)}`);

export const stagedName = (caller: Caller, upload: string) => `${stagedPrefix(caller)}-${digest(upload)}`;
