import Type from "typebox";
import { digest } from "../../domain/mint.ts";
import { audienceFor, Resource } from "../../domain/oauth/audience.ts";
import { clientOf } from "../../domain/oauth/clients.ts";
import { GrantRequested } from "../../domain/oauth/events.ts";
import { ClientId } from "../../domain/oauth/registration.ts";
import { Fields, Matching, Reference } from "../../domain/schema.ts";
import { later } from "../../domain/time.ts";
import { write } from "../operation.ts";
import { accountChoice, approve, GRANT_LIFETIME_MS } from "./consent.ts";

export const authorize = write({
  name: "oauth.authorize",
  summary:
    "Let a client have a key to an account, and answer the code that it trades with its PKCE verifier.",
  routes: ["POST /v0/oauth/authorize"],
  access: "operator",
  input: Fields({
    client_id: ClientId,
    redirect_uri: Reference("Where the code will be sent."),
    resource: Resource,
    code_challenge: Matching(/^[\w-]{43}$/, "a SHA-256 hash in base64url"),
    ...accountChoice,
  }),
  output: Type.Object({ code: Type.String(), agent_id: Type.String() }),
  secretAnswer: true,
  async decide({ input }, scope) {
    const code = scope.mint.token("ripac_");
    const grantId = digest(code);
    const client = clientOf(input);
    const requested = GrantRequested.of({
      grantId,
      clientId: client.id,
      audience: audienceFor(client, input.resource, scope.settings),
      challenge: input.code_challenge,
      redirectUri: input.redirect_uri,
      userCodeFingerprint: null,
      expiresAt: later(scope.now, GRANT_LIFETIME_MS),
    });
    const { accountId, events } = await approve(grantId, input, scope);
    return { events: [requested, ...events], answer: () => ({ code, agent_id: accountId }) };
  },
});
