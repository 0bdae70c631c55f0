import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { digest } from "../../domain/mint.ts";
import { clientOf } from "../../domain/oauth/clients.ts";
import { GrantDenied, GrantRequested } from "../../domain/oauth/events.ts";
import { Grant } from "../../domain/oauth/state.ts";
import { bareCode, typedCode } from "../../domain/operator/codes.ts";
import { Count, Fields, Nullable, Reference, Secret } from "../../domain/schema.ts";
import { later } from "../../domain/time.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { accountChoice, approve, GRANT_LIFETIME_MS } from "./consent.ts";

const POLL_SECONDS = 2;

const fingerprintOf = (userCode: string, { secrets }: Scope) =>
  secrets.fingerprint(`device\n${bareCode(userCode)}`);

export const startDevice = write({
  name: "oauth.device",
  summary: "Begin a login without a browser, and answer the code that an operator confirms elsewhere.",
  routes: ["POST /v0/oauth/device"],
  access: "anyone",
  input: Fields({ client_id: Reference("The client that asks.") }),
  output: Type.Object({
    device_code: Type.String(),
    user_code: Type.String(),
    verification_uri: Type.String(),
    verification_uri_complete: Type.String(),
    expires_in: Count,
    interval: Count,
  }),
  secretAnswer: true,
  // Anybody can ask, and each request is a commit, so every one of them is counted.
  prepare: (_input, { guess }) => guess({ at: "device logins", limit: 100 }, async () => false),
  decide({ input }, scope) {
    const client = clientOf(input);
    if (client.registered) throw refuse("INVALID_CLIENT", "A client that registered itself needs a browser.");
    const deviceCode = scope.mint.token("ripdc_");
    const userCode = typedCode(scope.mint);
    const page = `${scope.settings.publicUrl}/device`;
    const requested = GrantRequested.of({
      grantId: digest(deviceCode),
      clientId: client.id,
      audience: null,
      challenge: null,
      redirectUri: null,
      userCodeFingerprint: fingerprintOf(userCode, scope),
      expiresAt: later(scope.now, GRANT_LIFETIME_MS),
    });
    return {
      events: [requested],
      answer: () => ({
        device_code: deviceCode,
        user_code: userCode,
        verification_uri: page,
        verification_uri_complete: `${page}?user_code=${userCode}`,
        expires_in: GRANT_LIFETIME_MS / 1000,
        interval: POLL_SECONDS,
      }),
    };
  },
});

async function waitingGrant(userCode: string, scope: Scope) {
  const grant = await scope.world.one(Grant, { userCodeFingerprint: fingerprintOf(userCode, scope) });
  return grant && grant.expiresAt > scope.now ? grant : undefined;
}

export const confirmDevice = write({
  name: "oauth.confirm",
  summary: "Let the device that shows this code have a key to an account, or deny it one.",
  routes: ["POST /v0/oauth/device/confirm"],
  access: "operator",
  input: Fields({
    user_code: Secret("The code that the device shows."),
    deny: Type.Optional(Type.Boolean()),
    ...accountChoice,
  }),
  output: Type.Object({ client_id: Type.String(), agent_id: Nullable(Type.String()) }),
  prepare: ({ user_code }, scope) =>
    scope.guess({ at: `device code ${scope.caller.operatorId}`, limit: 10 }, () =>
      waitingGrant(user_code, scope),
    ),
  async decide({ input }, scope) {
    const grant = await waitingGrant(input.user_code, scope);
    if (!grant) throw refuse("INVALID_CODE", "That device code is unknown, used or expired.");
    const { accountId, events } = input.deny
      ? { accountId: null, events: [GrantDenied.of({ grantId: grant.id })] }
      : await approve(grant.id, input, scope);
    return { events, answer: () => ({ client_id: grant.clientId, agent_id: accountId }) };
  },
});
