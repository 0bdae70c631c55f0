import { createHash } from "node:crypto";
import { newOperator, PASSWORD } from "../../support/operators.ts";
import { everyone, signedIn } from "../outcomes.ts";

/** No account's key, and no link, stands in for a person's login. */
const only = (code, input = {}) => ({ given: () => input, expect: everyone(code, { readOnlyKey: code }) });
const operators = only("OPERATOR_REQUIRED");
const admins = only("ADMIN_REQUIRED");

/** What the caller presents in the input decides these, whoever the caller is. */
const bySecret = (given) => ({ given, expect: everyone("ok") });
const lackingSecret = (input) => ({ given: () => input, expect: everyone("INVALID_CODE") });

let made;
const operatorOf = ({ server }) => {
  made ??= newOperator(server);
  return made;
};

const client = { client_id: "tokenrip-cli", redirect_uri: "http://127.0.0.1:1/callback" };
const code_verifier = "v".repeat(43);
const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");

async function aGrant(scene) {
  const { code } = await (await operatorOf(scene)).ok("oauth.authorize", { ...client, code_challenge });
  return { grant_type: "authorization_code", ...client, code, code_verifier };
}

export const rows = {
  "operator.whoami": operators,
  "operator.accounts": operators,
  "operator.watch": operators,
  "operator.bind": only("OPERATOR_REQUIRED", { code: "123456" }),
  "operator.unbind": only("OPERATOR_REQUIRED", { account: "owner" }),
  "operator.code": operators,
  "operator.password": only("OPERATOR_REQUIRED", { password: PASSWORD, new_password: PASSWORD }),
  "operator.logout": operators,
  "oauth.authorize": only("OPERATOR_REQUIRED", { ...client, code_challenge }),
  "oauth.confirm": only("OPERATOR_REQUIRED", { user_code: "ABCD-EFGH" }),
  "operator.invite": admins,
  "operator.list": admins,
  "operator.recover": only("STORE_REQUIRED", { name: "someone", password: PASSWORD }),
  "operator.setup": lackingSecret({ name: "usurper", password: PASSWORD }),
  "operator.accept": lackingSecret({ token: "made-up", name: "usurper", password: PASSWORD }),
  "operator.login": bySecret(async (scene) => ({ name: (await operatorOf(scene)).name, password: PASSWORD })),
  "auth.link-code": { expect: signedIn("ok") },
  "auth.open": bySecret(async ({ owner }) => ({ code: (await owner.ok("auth.link-code")).code })),
  "auth.claim": bySecret(async (scene) => ({
    code: (await (await operatorOf(scene)).ok("operator.code")).code,
  })),
  "auth.link": bySecret(async (scene) => {
    const operator = await operatorOf(scene);
    const { code } = await operator.ok("operator.code");
    await scene.server.anonymous.ok("auth.claim", { code, alias: scene.name });
    return { alias: `${operator.name}/${scene.name}`, password: PASSWORD };
  }),
  "oauth.device": bySecret(() => ({ client_id: "tokenrip-cli" })),
  "oauth.token": bySecret(aGrant),
};
