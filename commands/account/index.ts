import { createAccount } from "./create.ts";

export const accountWrites = [createAccount];
