import type { Group } from "../command.ts";
import { keys } from "./keys.ts";
import { update, whoami } from "./profile.ts";

/** Most are loaded only when run, since `whoami` should not wait for their cryptography. */
export const auth: Group = {
  whoami,
  update,
  keys: { summary: "List, make and revoke API keys.", load: async () => keys },
  register: {
    summary: "Get a new API key with the account's private key.",
    load: async () => (await import("./register.ts")).register,
  },
  "create-key": {
    summary: "Replace the key in use.",
    load: async () => (await import("./key-in-use.ts")).rotate,
  },
  login: {
    summary: "Get a key from an operator, or log in as one.",
    load: async () => (await import("../operator/auth.ts")).login,
  },
  logout: {
    summary: "Revoke the key or the login in use.",
    load: async () => (await import("./key-in-use.ts")).logout,
  },
  claim: {
    summary: "Spend a connection code on a new account.",
    load: async () => (await import("../operator/auth.ts")).claim,
  },
  link: {
    summary: "Fetch an account whose keypair the server holds.",
    load: async () => (await import("../operator/auth.ts")).link,
  },
};
