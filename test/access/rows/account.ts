import { accountIdOf } from "../../../domain/account/id.ts";
import { signToken } from "../../../domain/account/sign.ts";
import { newKeypair } from "../../support/api.ts";
import { everyone, listed, signedIn } from "../outcomes.ts";
import { beside } from "../scenes.ts";

const aKey = ({ owner, mark }) => owner.ok("auth.keys.create", { name: mark });

const aProfile =
  (is_public) =>
  async ({ owner, mark }) => {
    await owner.ok("auth.update", { tag: mark, is_public });
    return { account: owner.alias };
  };

function aRecoveryToken({ name }) {
  const { publicKey, secretKey } = newKeypair();
  const claims = {
    sub: "key-recovery",
    iss: accountIdOf(publicKey),
    exp: Date.now() / 1000 + 300,
    jti: name,
  };
  return { token: signToken(claims, secretKey) };
}

const theirOwn = { outcome: listed, expect: signedIn("omitted", { owner: "shown" }) };

export const rows = {
  "account.create": { given: () => ({ public_key: newKeypair().publicKey }), expect: everyone("ok") },
  "account.profile": [
    { when: "public", given: aProfile(true), expect: everyone("ok") },
    { when: "not public", given: aProfile(false), expect: everyone("ACCOUNT_NOT_FOUND", { owner: "ok" }) },
  ],
  "auth.register": { given: aRecoveryToken, expect: everyone("ok") },
  "auth.whoami": { given: beside(aProfile(false)), ...theirOwn },
  "auth.update": { given: () => ({ tag: "New" }), expect: signedIn("ok") },
  "auth.keys.create": { given: ({ name }) => ({ name }), expect: signedIn("ok") },
  "auth.keys.list": { given: beside(aKey), ...theirOwn },
  "auth.keys.revoke": {
    given: async (scene) => ({ key: (await aKey(scene)).id }),
    expect: signedIn("KEY_NOT_FOUND", { owner: "ok" }),
  },
  "auth.create-key": { endsKey: true, expect: signedIn("ok") },
  "auth.logout": { endsKey: true, expect: signedIn("ok") },
};
