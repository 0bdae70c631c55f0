import Type from "typebox";
import {
  assertRoomFor,
  expiryOf,
  hasExpired,
  issueKey,
  keyCalled,
  revokeKey,
} from "../../domain/account/key.ts";
import { Key } from "../../domain/account/state.ts";
import { refuse } from "../../domain/errors.ts";
import { digest } from "../../domain/mint.ts";
import { Fields, Line, Reference } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { KeyView, keyView } from "../../readmodels/account/view.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

const NewKey = Type.Object({ ...KeyView.properties, api_key: Type.String() });

const newKeyView = async (apiKey: string, scope: Scope) => ({
  ...keyView(await referred(scope.world, Key, digest(apiKey)), scope),
  api_key: apiKey,
});

const Revoked = Type.Object({ ...KeyView.properties, revoked: Type.Literal(true) });

const revoking = (key: Key, scope: Scope) => ({
  events: [revokeKey(key)],
  answer: () => ({ ...keyView(key, scope), revoked: true as const }),
});

function keyInUse({ key }: Scope): Key {
  if (key) return key;
  throw refuse("FORBIDDEN", "This acts on the API key that it is called with, and a login is not one.");
}

export const createKey = write({
  name: "auth.keys.create",
  summary: "Make another API key for the account. It never outlives the key that makes it.",
  routes: ["POST /v0/accounts/me/keys"],
  access: "account",
  input: Fields({
    name: Line(80),
    expires: Type.Optional(Reference("How long it lasts, such as `12h` or `30d`.")),
    read_only: Type.Optional(Type.Boolean()),
  }),
  output: NewKey,
  secretAnswer: true,
  async decide({ input }, scope) {
    const { accountId } = scope.caller;
    const name = oneLine("name", input.name);
    const expiresAt = expiryOf(input.expires, scope.key, scope.now);
    const keys = await scope.world.find(Key, { accountId });
    const expired = keys.filter((key) => hasExpired(key, scope.now));
    assertRoomFor(
      name,
      keys.filter((key) => !expired.includes(key)),
    );
    const { apiKey, event } = issueKey({ accountId, name, expiresAt, readOnly: input.read_only }, scope.mint);
    return { events: [...expired.map(revokeKey), event], answer: () => newKeyView(apiKey, scope) };
  },
});

export const revokeNamedKey = write({
  name: "auth.keys.revoke",
  summary: "Revoke one of the account's API keys, at once and on every node.",
  routes: ["DELETE /v0/accounts/me/keys/:key"],
  access: "account",
  input: Fields({ key: Reference("The key's id or name.") }),
  output: Revoked,
  async decide({ input }, scope) {
    const keys = await scope.world.find(Key, { accountId: scope.caller.accountId });
    return revoking(keyCalled(input.key, keys), scope);
  },
});

export const rotateKey = write({
  name: "auth.create-key",
  summary: "Replace the calling key with a new one of the same name and expiry. Other keys stay.",
  routes: ["POST /v0/accounts/revoke-key"],
  access: "account",
  input: Fields({}),
  output: NewKey,
  secretAnswer: true,
  decide(_command, scope) {
    const old = keyInUse(scope);
    const { apiKey, event } = issueKey(old, scope.mint);
    return { events: [revokeKey(old), event], answer: () => newKeyView(apiKey, scope) };
  },
});

export const logout = write({
  name: "auth.logout",
  summary: "Revoke the calling key.",
  routes: ["POST /v0/accounts/logout"],
  access: "account",
  input: Fields({}),
  output: Revoked,
  decide: (_command, scope) => revoking(keyInUse(scope), scope),
});
