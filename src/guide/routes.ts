import type { FastifyInstance, FastifyReply } from "fastify";
import type { Static } from "typebox";
import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { type Catalog, operationNamed } from "../catalog.ts";
import type { Engine } from "../engine/engine.ts";
import { bearerIn } from "../http/headers.ts";
import { send } from "../http/reply.ts";
import { agentSkill, BOOTLOADER_VERSION, bootloader } from "./bootloader.ts";
import { llmsText } from "./llms.ts";
import { skill } from "./skill.ts";

/** Harnesses that were set up for Tokenrip ask under its name. */
const NAMES = ["riplog", "tokenrip"];

const sendText = (reply: FastifyReply, text: string, type = "text/markdown") =>
  reply
    .headers({ "x-content-type-options": "nosniff", "cache-control": "no-store" })
    .type(`${type}; charset=utf-8`)
    .send(text);

/** What agents read. Each page names this server by its public URL, and never by what a request says. */
export const guideRoutes = (engine: Engine) => async (app: FastifyInstance) => {
  const serve = (path: string, text: (url: string) => string, type?: string) =>
    app.get(path, (_request, reply) => sendText(reply, text(engine.settings.publicUrl), type));

  serve("/llms.txt", llmsText, "text/plain");
  serve("/SKILL.md", skill);
  for (const name of NAMES) {
    serve(`/.well-known/skills/${name}/SKILL.md`, skill);
    serve(`/commands/${name}-bootloader.md`, bootloader);
    app.get(`/commands/${name}-bootloader-version`, async () => {
      const data = { version: BOOTLOADER_VERSION };
      return { ...success("bootloader-version", data), ...data };
    });
  }

  app.get<{ Params: { page: string } }>("/skills/agents/:page", async ({ params, headers }, reply) => {
    if (!params.page.endsWith(".md")) throw refuse("NOT_FOUND", "An agent's skill is at <slug>.md.");
    const about = await engine.call(operationNamed("agent.about"), {
      input: { agent: params.page.slice(0, -".md".length) },
      credentials: { actor: "cli", apiKey: bearerIn(headers) },
    });
    if (!("ok" in about && about.ok)) return send(reply, about);
    const listing = about.data as Static<Catalog["agent.about"]["output"]>;
    return sendText(reply, agentSkill(engine.settings.publicUrl, listing));
  });
};
