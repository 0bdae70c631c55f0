import { createAccount } from "./create.ts";
import { createKey, logout, revokeNamedKey, rotateKey } from "./keys.ts";
import { recoverKey } from "./recover.ts";
import { updateProfile } from "./update.ts";

export const accountWrites = [
  createAccount,
  recoverKey,
  updateProfile,
  createKey,
  revokeNamedKey,
  rotateKey,
  logout,
];
