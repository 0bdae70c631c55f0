import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { type ErrorCode, Refusal, refuse } from "../../domain/errors.ts";
import { operationNamed } from "../catalog.ts";
import type { Engine } from "../engine/engine.ts";
import { authorizePage } from "./authorize.ts";
import { devicePage } from "./device.ts";
import type { Form } from "./forms.ts";
import { html } from "./html.ts";
import { pageHeaders, sendView, type View } from "./layout.ts";
import { oauthEndpoints } from "./oauth.ts";
import type { Calls, Page } from "./page.ts";

const FORM_BYTES = 64 * 1024;

/** Keeps only the fields that hold text. */
const formOf = (given: unknown): Form =>
  Object.fromEntries(
    Object.entries(Object(given)).flatMap(([name, value]) =>
      value && typeof value === "string" ? [[name, value]] : [],
    ),
  );

/** The pages on which an operator lets an OAuth client in. They can do only what the catalog's operations do. */
export const pages = (engine: Engine) => async (app: FastifyInstance) => {
  const call = callsOn(engine);
  const issuer = () => engine.settings.publicUrl;
  app.addContentTypeParser(
    "application/x-www-form-urlencoded",
    { parseAs: "string", bodyLimit: FORM_BYTES },
    async (_request: FastifyRequest, text: string) => Object.fromEntries(new URLSearchParams(text)),
  );
  oauthEndpoints(app, call, issuer);

  for (const page of [authorizePage(issuer), devicePage]) {
    // A login is never taken from an address, where it would be kept and passed on.
    app.get(page.path, ({ query }, reply) =>
      answer(page, "show", { ...formOf(query), login: undefined }, call, reply),
    );
    app.post(page.path, ({ body }, reply) => answer(page, "submit", formOf(body), call, reply));
  }
};

async function answer(page: Page, step: "show" | "submit", given: Form, call: Calls, reply: FastifyReply) {
  try {
    const next = await page[step](given, call);
    return next instanceof URL
      ? reply.headers(pageHeaders()).redirect(next.href, 303)
      : sendView(reply, next);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const bare: View = { title: "That cannot be done", body: html`` };
    const again = await (async () => page.show(given, call))().catch(() => bare);
    return sendView(reply.code(error.status), { ...again, problem: error.message });
  }
}

function callsOn(engine: Engine): Calls {
  const call = async (name: string, given: object, apiKey?: string) => {
    const input = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    const answered = await engine.call(operationNamed(name), {
      input,
      credentials: { actor: "cli", apiKey },
    });
    if (!("ok" in answered)) throw new Error(`${name} answers bytes, which a page cannot show`);
    if (answered.ok) return answered.data;
    throw refuse(answered.error as ErrorCode, answered.message, { details: answered.details });
  };
  return call as Calls;
}
