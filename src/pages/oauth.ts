import type { FastifyInstance, FastifyReply } from "fastify";
import { Refusal } from "../../domain/errors.ts";
import { isJsonObject } from "../../domain/json.ts";
import { oauthErrors } from "../../domain/oauth/errors.ts";
import { DEVICE_GRANT } from "../../domain/oauth/flows.ts";
import { register } from "../../domain/oauth/registration.ts";
import { operationNamed } from "../catalog.ts";
import type { Calls } from "./page.ts";

const ENDPOINTS = [
  { path: "/oauth/token", name: "oauth.token" },
  { path: "/oauth/device_authorization", name: "oauth.device" },
] as const;

function errorName({ code, fields }: Refusal): string {
  if (code in oauthErrors) return code.toLowerCase();
  return fields.details?.[0]?.path[0] === "grant_type" ? "unsupported_grant_type" : "invalid_request";
}

function sendError(reply: FastifyReply, error: unknown): FastifyReply {
  if (!(error instanceof Refusal) || error.status > 403) throw error;
  return reply
    .code(400)
    .send({ error: errorName(error), error_description: error.message, message: error.message });
}

/** The same operations as under `/v0/oauth`, in OAuth's own form: no envelope, and unknown fields passed over. */
export function oauthEndpoints(app: FastifyInstance, call: Calls, issuer: () => string): void {
  app.get("/.well-known/oauth-authorization-server", async () => ({
    issuer: issuer(),
    authorization_endpoint: `${issuer()}/oauth/authorize`,
    token_endpoint: `${issuer()}/oauth/token`,
    device_authorization_endpoint: `${issuer()}/oauth/device_authorization`,
    registration_endpoint: `${issuer()}/oauth/register`,
    response_types_supported: ["code"],
    grant_types_supported: ["authorization_code", DEVICE_GRANT],
    code_challenge_methods_supported: ["S256"],
    token_endpoint_auth_methods_supported: ["none"],
    authorization_response_iss_parameter_supported: true,
  }));

  for (const { path, name } of ENDPOINTS) {
    const { properties } = operationNamed(name).input;
    app.post(path, async ({ body }, reply) => {
      const known = Object.entries(isJsonObject(body) ? body : {}).filter(([field]) =>
        Object.hasOwn(properties, field),
      );
      reply.header("cache-control", "no-store");
      return call(name, Object.fromEntries(known)).catch((error) => sendError(reply, error));
    });
  }

  app.post("/oauth/register", async ({ body }, reply) => {
    try {
      return reply.code(201).send({
        ...register(body),
        token_endpoint_auth_method: "none",
        grant_types: ["authorization_code"],
        response_types: ["code"],
      });
    } catch (error) {
      return sendError(reply, error);
    }
  });
}
