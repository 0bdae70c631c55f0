import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { Refusal } from "../../domain/errors.ts";
import { MCP_PATH, METADATA_PATH, READ_ONLY_PATH } from "../../domain/mcp/endpoint.ts";
import { isOwnAddress } from "../../domain/oauth/audience.ts";
import { catalog, type Operation, operationNamed } from "../catalog.ts";
import type { Credentials } from "../engine/authorize.ts";
import type { Engine } from "../engine/engine.ts";
import { bearerIn, runIn } from "../http/headers.ts";
import { textOf } from "../http/input.ts";
import { connect } from "./connect.ts";
import { answerPreflights } from "./cross-origin.ts";
import { respond } from "./protocol.ts";
import { selectionOf } from "./selection.ts";

const whoami = operationNamed("auth.whoami");

const credentialsOf = ({ headers }: FastifyRequest): Credentials => ({
  actor: "mcp",
  apiKey: bearerIn(headers),
});

/** The MCP door, and the documents by which a client finds out how to get in. */
export const mcpRoutes =
  (engine: Engine, bodyLimit: (operation: Operation) => number) => async (app: FastifyInstance) => {
    /** A client checks that the resource is the one it asked for, which may be `localhost` for `127.0.0.1`. */
    function originOf({ headers: { host } }: FastifyRequest): string {
      const { publicUrl } = engine.settings;
      const asked = `http://${host}`;
      return isOwnAddress(URL.parse(asked), publicUrl) ? asked : publicUrl;
    }

    app.removeAllContentTypeParsers();
    app.addContentTypeParser("*", { parseAs: "buffer" }, async (_: FastifyRequest, bytes: Buffer) =>
      textOf(bytes),
    );
    app.decorateRequest("caller");
    answerPreflights(app);

    for (const path of [MCP_PATH, READ_ONLY_PATH]) {
      app.get(METADATA_PATH + path, async (request) => ({
        resource: originOf(request) + path,
        resource_name: "Riplog",
        authorization_servers: [engine.settings.publicUrl],
        bearer_methods_supported: ["header"],
      }));

      /** Nobody gets to send a body before saying who they are. */
      async function onRequest(request: FastifyRequest, reply: FastifyReply) {
        try {
          request.setDecorator("caller", (await engine.authorize(whoami, credentialsOf(request))).caller);
        } catch (error) {
          const metadata = originOf(request) + METADATA_PATH + path;
          if (error instanceof Refusal)
            reply.header("www-authenticate", `Bearer resource_metadata="${metadata}"`);
          throw error;
        }
      }

      // There is no session to end, and nothing to stream.
      app.route({
        method: ["GET", "DELETE"],
        url: path,
        onRequest,
        handler: (_request, reply) => reply.code(405).header("allow", "POST").send(),
      });

      app.post<{ Body?: string; Querystring: { toolsets?: string | string[] } }>(
        path,
        { onRequest, bodyLimit: Math.max(...catalog.map(bodyLimit)) },
        async (request, reply) => {
          const { headers, query, body = "" } = request;
          const selection = selectionOf(query.toolsets?.toString(), path === MCP_PATH);
          const connection = connect(engine, {
            caller: request.getDecorator("caller"),
            credentials: credentialsOf(request),
            run: runIn(headers),
            idempotencyKey: headers["idempotency-key"]?.toString(),
            bytes: Buffer.byteLength(body),
            bodyLimit,
            onHangUp: (gone) => (reply.raw.destroyed ? gone() : reply.raw.once("close", gone)),
          });
          const answer = await respond({ headers, body }, { ...connection, selection });
          if (answer.type) reply.type(answer.type);
          return reply.code(answer.status).header("cache-control", "no-store").send(answer.body);
        },
      );
    }
  };
