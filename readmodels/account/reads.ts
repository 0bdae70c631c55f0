import Type from "typebox";
import { Key } from "../../domain/account/state.ts";
import { refuse } from "../../domain/errors.ts";
import { Fields, Nullable } from "../../domain/schema.ts";
import { read } from "../operation.ts";
import { AccountReference, findAccount } from "./subject.ts";
import { KeyView, keyView, ProfileView, profileView } from "./view.ts";

const whoami = read({
  name: "auth.whoami",
  summary: "Show the account that the key belongs to, its profile, and the key's own terms.",
  routes: ["GET /v0/accounts/me"],
  access: "account",
  input: Fields({}),
  output: Type.Object({ ...ProfileView.properties, key: Nullable(KeyView) }),
  handle: async (_input, scope) => ({
    ...(await profileView(scope.world, scope.caller.accountId)),
    key: scope.key ? keyView(scope.key, scope) : null,
  }),
});

const profile = read({
  name: "account.profile",
  summary: "Show an account's profile, if it has made it public.",
  routes: ["GET /v0/agents/:account"],
  access: "anyone",
  input: Fields({ account: AccountReference }),
  output: ProfileView,
  async handle(input, { world, caller }) {
    const account = await findAccount(world, input.account);
    const view = account && (await profileView(world, account.id));
    if (view && (view.is_public || view.agent_id === caller.accountId)) return view;
    throw refuse("ACCOUNT_NOT_FOUND", `No account ${input.account} has a public profile.`);
  },
});

const listKeys = read({
  name: "auth.keys.list",
  summary: "List the account's API keys, oldest first. The keys themselves are never shown again.",
  routes: ["GET /v0/accounts/me/keys"],
  access: "account",
  input: Fields({}),
  output: Type.Object({ keys: Type.Array(KeyView) }),
  async handle(_input, scope) {
    const keys = await scope.world.find(Key, { accountId: scope.caller.accountId });
    keys.sort((a, b) => `${a.createdAt}${a.id}`.localeCompare(`${b.createdAt}${b.id}`));
    return { keys: keys.map((key) => keyView(key, scope)) };
  },
});

export const accountReads = [whoami, profile, listKeys];
