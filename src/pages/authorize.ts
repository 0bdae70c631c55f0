import { invalid } from "../../domain/errors.ts";
import { clientOf } from "../../domain/oauth/clients.ts";
import { consentForm } from "./consent.ts";
import type { Form } from "./forms.ts";
import { html } from "./html.ts";
import { loginIn, type Page } from "./page.ts";

const PATH = "/oauth/authorize";

/** A bad request is refused here, and never sent on to an address that it named. */
function requestIn({
  client_id,
  redirect_uri = "",
  response_type,
  code_challenge,
  code_challenge_method,
  state,
}: Form) {
  const client = clientOf({ client_id, redirect_uri });
  if (response_type !== "code") throw invalid("response_type", "must be code");
  if (code_challenge_method !== "S256") throw invalid("code_challenge_method", "must be S256");
  if (!code_challenge) throw invalid("code_challenge", "is required");
  const carried = { client_id, redirect_uri, response_type, code_challenge, code_challenge_method, state };
  return { client, carried, callback: new URL(redirect_uri) };
}

export const authorizePage = (issuer: () => string): Page => ({
  path: PATH,
  async show(given, call) {
    const { client, carried, callback } = requestIn(given);
    return {
      title: `${client.name} asks for a key`,
      leadsTo: callback.origin,
      body: html`<p>It will act as one of your accounts, and never as you. Go on only if you have just run <code>rip auth login</code>.</p>
${await consentForm({ path: PATH, carried }, given, call)}`,
    };
  },
  async submit(given, call) {
    const { carried, callback } = requestIn(given);
    const { answer, account, alias } = given;
    const { client_id, redirect_uri, code_challenge, state } = carried;
    const login = await loginIn(given, call);
    if (!answer) return this.show({ ...given, login }, call);
    const outcome: Record<string, string> =
      answer === "allow"
        ? {
            code: (
              await call(
                "oauth.authorize",
                { client_id, redirect_uri, code_challenge, account, alias },
                login,
              )
            ).code,
          }
        : { error: "access_denied" };
    await call("operator.logout", {}, login);
    callback.search = `${new URLSearchParams({ ...outcome, ...(state && { state }), iss: issuer() })}`;
    return callback;
  },
});
