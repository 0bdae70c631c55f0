import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import Negotiator from "negotiator";
import { pageLimit } from "../../readmodels/audit/paging.ts";
import { pageCursor } from "../../readmodels/paging.ts";

/** The dashboard's own addresses. It tells them apart in the browser, in `src/dashboard/shell/routes.ts`. */
const PAGES = [
  "/",
  "/login",
  "/setup",
  "/invitation",
  "/operator",
  "/operator/*",
  "/agents",
  "/agents/*",
  "/a/*",
  "/x/*",
];

/** Operations whose address is a page for a browser, and raw content for any other client. */
const SHARED_PAGES = ["/s/:artifact", "/threads/:thread"];

const HEADERS = {
  // It keeps a link's token out of referrers. `no-referrer` would too, but lets a browser blank `Origin`.
  "referrer-policy": "strict-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

/** Only the dashboard's own script runs, no text can become markup, and nothing is fetched from elsewhere. */
const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' blob: data:",
  "connect-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];

/** Users' HTML runs its own scripts, in an origin that has no storage and can fetch nothing. */
const FRAME_POLICY = [
  "sandbox allow-scripts",
  "default-src 'none'",
  "script-src 'unsafe-inline'",
  "style-src 'unsafe-inline'",
  "img-src data: blob:",
  "font-src data:",
  "media-src data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
];

/** Serves the built dashboard. Call it before the catalog's routes are added. */
export function serveDashboard(app: FastifyInstance): void {
  const built = dirname(createRequire(import.meta.url).resolve("#dashboard"));
  const document =
    (file: string, policy: string[]) => async (_request: FastifyRequest, reply: FastifyReply) =>
      reply
        .headers({ ...HEADERS, "content-security-policy": policy.join("; ") })
        .type("text/html; charset=utf-8")
        .send(await readFile(join(built, file)));
  const page = document("index.html", PAGE_POLICY);

  for (const path of PAGES) app.get(path, page);
  app.get<{ Querystring: { limit?: string; cursor?: string } }>("/audit", async (request, reply) => {
    // An address that pages wrongly is refused here, as the read would refuse it.
    pageLimit(request.query.limit);
    pageCursor(request.query.cursor);
    return page(request, reply);
  });
  app.get("/dashboard/frame", document("frame.html", FRAME_POLICY));
  app.register(fastifyStatic, {
    root: join(built, "assets"),
    prefix: "/dashboard/",
    preCompressed: true,
    decorateReply: false,
    cacheControl: false,
    setHeaders(response, path) {
      const named = /[\\/]hashed[\\/][^\\/]+$/.test(path);
      response.setHeader("cache-control", named ? "public, max-age=31536000, immutable" : "no-cache");
    },
  });
  app.addHook("onRoute", (route) => {
    if (!SHARED_PAGES.includes(route.url)) return;
    route.onRequest = async (request, reply) => {
      reply.header("vary", "accept");
      // An agent's client often takes HTML as a second choice, and the page is empty until its script has run.
      if (new Negotiator(request.raw).mediaType()?.toLowerCase() === "text/html") return page(request, reply);
    };
  });
}
