import type { FastifyInstance } from "fastify";
import { refuse } from "../../domain/errors.ts";
import { catalog } from "../catalog.ts";
import type { Engine } from "../engine/engine.ts";
import { sendView } from "../pages/layout.ts";
import { schemaFiles } from "./documents.ts";
import { openApiDocument } from "./openapi.ts";
import { referenceIndex, referencePage } from "./pages.ts";

/** The API's description of itself. Each part is made when it is first asked for, so that starting costs nothing. */
export const schemaRoutes = (engine: Engine) => async (app: FastifyInstance) => {
  let openApi: string | undefined;
  let files: ReturnType<typeof schemaFiles> | undefined;

  app.get("/openapi.json", (_request, reply) => {
    openApi ??= JSON.stringify(openApiDocument(engine.settings.publicUrl));
    return reply.type("application/json; charset=utf-8").send(openApi);
  });
  app.get<{ Params: { "*": string } }>("/schema/v1/*", async ({ params }) => {
    files ??= schemaFiles();
    const document = files.get(params["*"]);
    if (!document) throw refuse("NOT_FOUND", "There is no such schema. /docs lists the operations.");
    return document;
  });
  app.get("/docs", (_request, reply) => sendView(reply, referenceIndex()));
  for (const operation of catalog)
    app.get(`/docs/${operation.name}`, (_request, reply) => sendView(reply, referencePage(operation)));
};
