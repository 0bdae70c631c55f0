import type { FastifyInstance, FastifyReply } from "fastify";
import { refuse } from "../../domain/errors.ts";
import { textOf } from "../../readmodels/artifact/content.ts";
import { redeem } from "../../readmodels/surface/ticket.ts";
import type { Engine } from "../engine/engine.ts";
import { asset, LIBRARIES, LIBRARY_PATH } from "./assets.ts";
import { frameDocument, pageDocument, type Served } from "./sandbox.ts";

type Ticketed = { Params: { ticket: string } };

/** What a browser loads to show a surface, and the guide to writing one. None of it is an operation. */
export const surfaceRoutes = (engine: Engine) => async (app: FastifyInstance) => {
  const send = (reply: FastifyReply, { headers, body }: Served) => reply.headers(headers).send(body);
  async function revisionFor(ticket: string) {
    await engine.store.present.sync();
    // Decoding passes over stray characters, and the ticket is about to go into a policy.
    const revision = /^[\w-]+$/.test(ticket) && (await redeem(ticket, engine.ownScope));
    if (!revision) throw refuse("NOT_FOUND", "This address has run out. Open the surface again.");
    return revision;
  }

  app.get<Ticketed>("/surface/frame/:ticket", async ({ host, params: { ticket } }, reply) =>
    send(reply, frameDocument(host, `/surface/page/${ticket}`, (await revisionFor(ticket)).title)),
  );

  app.get<Ticketed>("/surface/page/:ticket", async ({ host, params: { ticket } }, reply) => {
    const revision = await revisionFor(ticket);
    const html = await textOf(revision, engine.store.blobs);
    const { cdns } = engine.settings.surfaces;
    return send(reply, pageDocument({ revision, html }, { host, cdns, runtime: "live" }));
  });

  // A sandboxed page asks with `Origin: null`, and these files are the same for everybody.
  const file = (path: string, name: string, type: string) =>
    app.get(path, { config: { anyHost: true } }, async (_request, reply) =>
      reply
        .headers({ "cache-control": "public, max-age=300", "x-content-type-options": "nosniff" })
        .type(`${type}; charset=utf-8`)
        .send(await asset(name)),
    );
  for (const name of LIBRARIES) file(LIBRARY_PATH + name, name, "text/javascript");
  file("/for-ai/surfaces.md", "guide.md", "text/markdown");
};
