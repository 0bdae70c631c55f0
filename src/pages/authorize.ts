import { invalid } from "../../domain/errors.ts";
import { READ_ONLY_PATH } from "../../domain/mcp/endpoint.ts";
import { audienceFor } from "../../domain/oauth/audience.ts";
import { clientOf } from "../../domain/oauth/clients.ts";
import { consentForm } from "./consent.ts";
import type { Form } from "./forms.ts";
import { html } from "./html.ts";
import { loginIn, type Page } from "./page.ts";

const PATH = "/oauth/authorize";

/** A bad request is refused here, and never sent on to an address that it named. */
function requestIn(
  {
    client_id,
    redirect_uri = "",
    response_type,
    code_challenge,
    code_challenge_method,
    resource,
    state,
  }: Form,
  publicUrl: string,
) {
  const client = clientOf({ client_id, redirect_uri });
  if (response_type !== "code") throw invalid("response_type", "must be code");
  if (code_challenge_method !== "S256") throw invalid("code_challenge_method", "must be S256");
  if (!code_challenge) throw invalid("code_challenge", "is required");
  const carried = {
    client_id,
    redirect_uri,
    response_type,
    code_challenge,
    code_challenge_method,
    resource,
    state,
  };
  return {
    client,
    audience: audienceFor(client, resource, { publicUrl }),
    carried,
    callback: new URL(redirect_uri),
  };
}

export const authorizePage = (issuer: () => string): Page => ({
  path: PATH,
  async show(given, call) {
    const { client, audience, carried, callback } = requestIn(given, issuer());
    const destination = callback.origin === "null" ? callback.protocol : callback.origin;
    const caution = client.registered
      ? html`It chose its own name, so go on only if you have just asked it to connect, and if you know <code>${destination}</code>, where the key will go.`
      : html`Go on only if you have just run <code>rip auth login</code>.`;
    return {
      title: `${client.name} asks for a key`,
      // Chromium holds every later redirect to this too, and a client's callback may send its user on.
      leadsTo: client.registered ? "anywhere" : destination,
      body: html`<p>It will act as one of your accounts, and never as you. ${caution}</p>
${audience && html`<p>It can ${audience === READ_ONLY_PATH ? "only read" : "read and write"}, only over MCP, and for a year unless you revoke its key.</p>`}
${await consentForm({ path: PATH, carried }, given, call)}`,
    };
  },
  async submit(given, call) {
    const { carried, callback } = requestIn(given, issuer());
    const { answer, account, alias } = given;
    const { client_id, redirect_uri, code_challenge, resource, state } = carried;
    const login = await loginIn(given, call);
    if (!answer) return this.show({ ...given, login }, call);
    const outcome: Record<string, string> =
      answer === "allow"
        ? {
            code: (
              await call(
                "oauth.authorize",
                { client_id, redirect_uri, code_challenge, resource, account, alias },
                login,
              )
            ).code,
          }
        : { error: "access_denied" };
    await call("operator.logout", {}, login);
    for (const [name, value] of Object.entries({ ...outcome, ...(state && { state }), iss: issuer() }))
      callback.searchParams.set(name, value);
    return callback;
  },
});
