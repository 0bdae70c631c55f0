import type { Access } from "../../readmodels/operation.ts";

/** Each level of access, as the reference words it. */
export const WHO: Record<Access, string> = {
  anyone: "anyone",
  guest: "an account or a share link",
  account: "an account",
  "signed-in": "an account, operator or admin",
  operator: "an operator",
  admin: "an admin",
  store: "the store's holder",
};
