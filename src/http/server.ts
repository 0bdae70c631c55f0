import Fastify, {
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
} from "fastify";
import { Refusal, refuse } from "../../domain/errors.ts";
import { isSameSecret } from "../../domain/mint.ts";
import { type Limits, limitSettings } from "../../domain/settings.ts";
import { a2aRoutes } from "../a2a/routes.ts";
import { catalog, type Operation, operationNamed } from "../catalog.ts";
import type { Credentials } from "../engine/authorize.ts";
import type { Engine } from "../engine/engine.ts";
import { guideRoutes } from "../guide/routes.ts";
import { admitsClientPage } from "../mcp/cross-origin.ts";
import { mcpRoutes } from "../mcp/routes.ts";
import { pages } from "../pages/index.ts";
import { schemaRoutes } from "../schema/routes.ts";
import { surfaceRoutes } from "../surface/routes.ts";
import { serveDashboard } from "./dashboard.ts";
import { dryRuns } from "./dry-run.ts";
import { acceptForms, isForm, withForm } from "./form.ts";
import { assertTrusted } from "./guard.ts";
import { bearerIn, runIn } from "./headers.ts";
import { inboundMailRoute } from "./inbound-mail.ts";
import { inputOf, joinScopedNames, parseBody } from "./input.ts";
import { send } from "./reply.ts";
import { uploadRoute } from "./uploads.ts";

declare module "fastify" {
  interface FastifyContextConfig {
    operation?: Operation;
  }
}

/** The `/v0` door: a route for each operation of the catalog. `storeToken` is the admin's credential. */
export function httpServer(engine: Engine, storeToken: string): FastifyInstance {
  const fail = (error: unknown, request: FastifyRequest, reply: FastifyReply) => {
    const operation = request.routeOptions.config?.operation ?? { name: "http", kind: "read" };
    send(reply, engine.fail(operation, asRefusal(error, request, engine.settings.limits)));
  };
  const app = Fastify({
    // Fastify's own request log would hold URLs, and with them session tokens.
    logger: false,
    rewriteUrl: (request) => joinScopedNames(request.url ?? ""),
    routerOptions: { maxParamLength: 8192, ignoreTrailingSlash: true },
    frameworkErrors: fail,
    forceCloseConnections: "idle",
    return503OnClosing: false,
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (request: FastifyRequest, bytes: Buffer) => {
    // A body that came in chunks counts against the quota and the queue like any other.
    request.headers["content-length"] = `${bytes.length}`;
    return parseBody(request, bytes, engine.settings.limits);
  });
  acceptForms(app);
  app.addHook("onRequest", (request, reply, done) => {
    const { headers, routeOptions } = request;
    const operation = routeOptions.config?.operation;
    const anyOrigin =
      (operation?.kind === "read" && operation.crossOrigin) ||
      admitsClientPage(request, reply, engine.settings);
    if (!routeOptions.config?.anyHost)
      assertTrusted(anyOrigin ? { host: headers.host } : headers, engine.settings);
    done();
  });
  // A connection whose answer is under way would otherwise keep a stopping server open for over a minute after it.
  app.addHook("preClose", async () => {
    app.server.keepAliveTimeout = 1;
  });
  app.setErrorHandler(fail);
  app.setNotFoundHandler(({ method, url }) => {
    const leftOut = /^\/v0\/(brains|bundles)\b/.exec(url)?.[1];
    if (leftOut) throw refuse("NOT_SUPPORTED", `Riplog has no ${leftOut}.`);
    throw refuse("ROUTE_NOT_FOUND", `No operation answers ${method} on this path.`);
  });

  const callerOf = async (operation: Operation, request: FastifyRequest) =>
    (await engine.authorize(operation, credentialsOf(request, storeToken))).caller;
  app.register(uploadRoute(engine, (request) => callerOf(operationNamed("artifact.update"), request)));
  app.register(inboundMailRoute(engine));
  app.register(surfaceRoutes(engine));
  app.register(pages(engine));
  serveDashboard(app);
  app.register(mcpRoutes(engine, (operation) => bodyLimit(operation, engine.settings.limits)));
  app.register(schemaRoutes(engine));
  app.register(guideRoutes(engine));
  app.register(a2aRoutes(engine, (request) => credentialsOf(request, storeToken)));
  for (const operation of catalog) {
    const bulky = operation.kind === "write" && operation.bulky;
    for (const route of operation.routes) {
      const [method = "", url = ""] = route.split(" ");
      app.route({
        method,
        url,
        config: { operation },
        bodyLimit: bodyLimit(operation, engine.settings.limits),
        // Nobody gets to send a large body before saying who they are.
        onRequest: bulky ? async (request) => void (await callerOf(operation, request)) : [],
        preHandler: dryRuns(operation, engine, (request) => credentialsOf(request, storeToken)),
        async handler(request, reply) {
          const { headers } = request;
          const call = (body?: unknown) =>
            engine.call(operation, {
              input: inputOf(operation.input, request, body),
              credentials: credentialsOf(request, storeToken),
              run: runIn(headers),
              idempotencyKey: headers["idempotency-key"]?.toString(),
              bytes: Number(headers["content-length"] ?? 0),
              onHangUp: (gone) => (reply.raw.destroyed ? gone() : reply.raw.once("close", gone)),
            });
          const answer = await (isForm(request)
            ? withForm(
                request,
                { schema: operation.input, caller: await callerOf(operation, request), engine },
                call,
              )
            : call(request.body));
          if (engine.waiters.stopping.aborted) reply.header("connection", "close");
          return send(reply, answer);
        },
      });
    }
  }
  return app;
}

function credentialsOf({ headers, query }: FastifyRequest, storeToken: string): Credentials {
  const bearer = bearerIn(headers);
  const link = Reflect.get(query as object, "cap")?.toString();
  if (bearer === undefined) return { actor: "cli", link };
  // An API key is of another length, and so is spared the hashing.
  const holdsStore = bearer.length === storeToken.length && isSameSecret(bearer, storeToken);
  return holdsStore
    ? { actor: "cli", holdsStore }
    : { actor: "cli", apiKey: bearer, link, account: headers["x-rip-account"]?.toString() };
}

const limitOf = (operation: Operation | undefined) =>
  operation?.kind === "write" && operation.bulky ? "textBytes" : "messageBytes";

/** Escaping makes JSON longer than what it holds: up to threefold for text, and sixfold at the very worst. */
function bodyLimit(operation: Operation, limits: Limits): number {
  const small = 12 * Math.max(limits.messageBytes, limits.rowBytes);
  return limitOf(operation) === "textBytes" ? 3 * limits.textBytes + small : small;
}

/** Fastify's own 4xx errors are bad input too. */
function asRefusal(error: unknown, request: FastifyRequest, limits: Limits): unknown {
  if (error instanceof Refusal) return error;
  const { statusCode = 500, code } = error as FastifyError;
  if (statusCode === 413) {
    const limit = limitOf(request.routeOptions.config.operation);
    const named = `${limits[limit]} bytes (${limitSettings[limit].variable})`;
    return refuse("PAYLOAD_TOO_LARGE", `The request is far past the limit of ${named}.`);
  }
  return statusCode < 500 ? refuse("INVALID_REQUEST", `The request could not be read (${code}).`) : error;
}
