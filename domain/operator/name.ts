import { Matching } from "../schema.ts";

/** It is shorter than a UUID, so a name is never taken for an id. */
export const OperatorName = Matching(
  /^[a-z0-9][a-z0-9._-]{0,31}$/,
  "1 to 32 lowercase letters, digits, dots, hyphens or underscores, starting with a letter or digit",
);
