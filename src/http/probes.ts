import type { FastifyInstance } from "fastify";
import type { Registry } from "prom-client";
import { refuse } from "../../domain/errors.ts";
import { isSameSecret } from "../../domain/mint.ts";
import type { Settings } from "../../domain/settings.ts";
import { bearerIn } from "./headers.ts";

declare module "fastify" {
  interface FastifyContextConfig {
    /** It is about the process, and answers even while the store cannot. */
    probe?: boolean;
    /** It tells a web page nothing, so it answers under any host name, such as a container's. */
    anyHost?: boolean;
  }
}

/** Liveness and metrics. Readiness is the `health` operation. */
export function probes(metrics: Registry, settings: Settings, token: string | undefined) {
  return async (app: FastifyInstance) => {
    app.get("/livez", { config: { probe: true, anyHost: true } }, async () => "live\n");
    app.get(
      "/metrics",
      { config: { probe: true, anyHost: token !== undefined } },
      async ({ headers }, reply) => {
        if (!(token ? isSameSecret(bearerIn(headers) ?? "", token) : settings.loopbackOnly))
          throw refuse(
            "FORBIDDEN",
            "The metrics need the server's RIPLOG_METRICS_TOKEN, sent as a bearer token.",
          );
        return reply.type(metrics.contentType).send(await metrics.metrics());
      },
    );
  };
}
