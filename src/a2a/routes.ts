import type { FastifyInstance, FastifyRequest } from "fastify";
import { card } from "../../readmodels/a2a/card.ts";
import { progress } from "../../readmodels/a2a/progress.ts";
import type { Credentials } from "../engine/authorize.ts";
import type { Engine } from "../engine/engine.ts";
import { runIn } from "../http/headers.ts";
import { send } from "../http/reply.ts";

interface ToMount {
  Params: { mount: string };
}

/** The A2A door. To it a mount that is not exposed does not exist. The SDK is loaded with the first call. */
export const a2aRoutes =
  (engine: Engine, credentialsOf: (request: FastifyRequest) => Credentials) =>
  async (app: FastifyInstance) => {
    const cardOf = (mount: string) => engine.call(card, { input: { mount }, credentials: { actor: "cli" } });

    app.get<ToMount>("/a2a/:mount/.well-known/agent-card.json", async ({ params }, reply) => {
      const answer = await cardOf(params.mount);
      return "data" in answer ? answer.data : send(reply, answer);
    });

    const bodyLimit = 12 * engine.settings.limits.messageBytes;
    app.post<ToMount>("/a2a/:mount", { bodyLimit }, async (request, reply) => {
      const { mount } = request.params;
      const exposed = await cardOf(mount);
      if (!("data" in exposed)) return send(reply, exposed);
      const credentials = credentialsOf(request);
      await engine.authorize(progress, credentials).catch((error) => {
        reply.header("www-authenticate", "Bearer");
        throw error;
      });
      const { headers } = request;
      const sender = { credentials, run: runIn(headers), bytes: Number(headers["content-length"] ?? 0) };
      return (await import("./exchange.ts")).exchange(engine, mount, sender, reply);
    });
  };
