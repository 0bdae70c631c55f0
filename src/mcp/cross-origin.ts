import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { MCP_PATH, METADATA_PATH, READ_ONLY_PATH } from "../../domain/mcp/endpoint.ts";
import type { Settings } from "../../domain/settings.ts";

/** All that an MCP client fetches. The page of consent is not among them: the operator is sent there. */
const ROUTES = [
  ...[MCP_PATH, READ_ONLY_PATH].flatMap((path) => [path, METADATA_PATH + path]),
  "/.well-known/oauth-authorization-server",
  "/oauth/register",
  "/oauth/token",
];

/** Lets a page read the answer, if it is an MCP client that the settings name. Says whether it is. */
export function admitsClientPage(
  { headers: { origin }, routeOptions: { url = "" } }: FastifyRequest,
  reply: FastifyReply,
  { mcpOrigins }: Settings,
): boolean {
  if (origin === undefined || !mcpOrigins.includes(origin) || !ROUTES.includes(url)) return false;
  reply.headers({
    "access-control-allow-origin": origin,
    "access-control-expose-headers": "www-authenticate, retry-after",
    vary: "origin",
  });
  return true;
}

/** A page that is not admitted is refused before it gets here. */
export function answerPreflights(app: FastifyInstance): void {
  for (const url of ROUTES) {
    app.options(url, (_request, reply) =>
      reply
        .code(204)
        .headers({
          "access-control-allow-methods": "GET, POST, DELETE",
          // The wildcard does not cover `authorization`.
          "access-control-allow-headers": "authorization, *",
          "access-control-max-age": 600,
        })
        .send(),
    );
  }
}
