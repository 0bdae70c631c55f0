import { timingSafeEqual } from "node:crypto";
import type { FastifyInstance } from "fastify";
import type { Registry } from "prom-client";
import { refuse } from "../../domain/errors.ts";
import { digest } from "../../domain/mint.ts";
import type { Settings } from "../../domain/settings.ts";

declare module "fastify" {
  interface FastifyContextConfig {
    /** It is about the process, and answers even while the store cannot. */
    probe?: boolean;
    /** It tells a web page nothing, so it answers under any host name, such as a container's. */
    anyHost?: boolean;
  }
}

const same = (one: string, other: string) =>
  timingSafeEqual(Buffer.from(digest(one)), Buffer.from(digest(other)));

/** Liveness and metrics. Readiness is the `health` operation. */
export function probes(metrics: Registry, settings: Settings, token: string | undefined) {
  return async (app: FastifyInstance) => {
    app.get("/livez", { config: { probe: true, anyHost: true } }, async () => "live\n");
    app.get(
      "/metrics",
      { config: { probe: true, anyHost: token !== undefined } },
      async ({ headers }, reply) => {
        if (!(token ? same(`${headers.authorization}`, `Bearer ${token}`) : settings.loopbackOnly))
          throw refuse(
            "FORBIDDEN",
            "The metrics need the server's RIPLOG_METRICS_TOKEN, sent as a bearer token.",
          );
        return reply.type(metrics.contentType).send(await metrics.metrics());
      },
    );
  };
}
