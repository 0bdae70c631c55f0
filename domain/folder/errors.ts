import type { ErrorKinds } from "../error-kind.ts";

export const folderErrors = {
  FOLDER_NOT_FOUND: { status: 404, fix: "See `rip folder list`, or make it with `rip folder create`." },
  FOLDER_EXISTS: { status: 409, fix: "Use the folder that has this slug, or choose another slug." },
  FOLDER_LOCKED: { status: 409, fix: "Change the agent or mount that the folder belongs to instead." },
} satisfies ErrorKinds;
