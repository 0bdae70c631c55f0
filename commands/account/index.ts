import { createAccount } from "./create.ts";
import { createKey, logout, revokeNamedKey, rotateKey } from "./keys.ts";
import { updateProfile } from "./update.ts";

export const accountWrites = [createAccount, updateProfile, createKey, revokeNamedKey, rotateKey, logout];
