import Type from "typebox";
import { issueKey } from "../../domain/account/key.ts";
import { digest } from "../../domain/mint.ts";
import { audienceOf, Resource } from "../../domain/oauth/audience.ts";
import { clientOf } from "../../domain/oauth/clients.ts";
import { GrantEnded } from "../../domain/oauth/events.ts";
import { DEVICE_GRANT } from "../../domain/oauth/flows.ts";
import { grantedKey } from "../../domain/oauth/redeem.ts";
import { ClientId } from "../../domain/oauth/registration.ts";
import { Grant } from "../../domain/oauth/state.ts";
import { Fields, Nullable, Reference, Secret } from "../../domain/schema.ts";
import { later } from "../../domain/time.ts";
import { aliasOf } from "../../readmodels/account/subject.ts";
import { write } from "../operation.ts";

/** A client that is told no lifetime assumes an hour, and then has its user sign in again. */
const MCP_KEY_SECONDS = 365 * 86_400;

export const token = write({
  name: "oauth.token",
  summary: "Trade an authorization code or a confirmed device code for an API key.",
  routes: ["POST /v0/oauth/token"],
  access: "anyone",
  input: Fields({
    grant_type: Type.Enum(["authorization_code", DEVICE_GRANT]),
    client_id: ClientId,
    resource: Resource,
    code: Type.Optional(Secret("The authorization code.")),
    code_verifier: Type.Optional(Secret("What the code's challenge is the hash of.")),
    redirect_uri: Type.Optional(Reference("Where the code was sent.")),
    device_code: Type.Optional(Secret("The device code.")),
  }),
  output: Type.Object({
    access_token: Type.String(),
    token_type: Type.Literal("Bearer"),
    expires_in: Type.Optional(Type.Integer({ description: "How many seconds a key for MCP lasts." })),
    agent_id: Type.String(),
    alias: Nullable(Type.String()),
  }),
  secretAnswer: true,
  async decide({ input }, { world, mint, now, caller, settings }) {
    const grantId = digest((input.grant_type === DEVICE_GRANT ? input.device_code : input.code) ?? "");
    const client = clientOf({ client_id: input.client_id });
    const audience = input.resource ? audienceOf(input.resource, settings) : undefined;
    const terms = grantedKey(
      await world.get(Grant, grantId),
      { ...input, clientId: client.id, audience },
      now,
    );
    const { accountId } = terms;
    const alias = await aliasOf(world, accountId);
    const name = client.registered ? client.name : client.id;
    const expiresAt = terms.mcpOnly ? later(now, MCP_KEY_SECONDS * 1000) : null;
    const { apiKey, event } = issueKey({ ...terms, name, expiresAt }, mint);
    return {
      by: { actor: caller.actor, accountId },
      events: [GrantEnded.of({ grantId }), event],
      answer: () => ({
        access_token: apiKey,
        token_type: "Bearer" as const,
        ...(expiresAt && { expires_in: MCP_KEY_SECONDS }),
        agent_id: accountId,
        alias,
      }),
    };
  },
});
