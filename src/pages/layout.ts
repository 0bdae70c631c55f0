import type { FastifyReply } from "fastify";
import { type Html, html } from "./html.ts";

export interface View {
  title: string;
  body: Html;
  /** What went wrong with the last thing that was sent. */
  problem?: string;
  /** The other origin to which a form here leads, by a redirect, or `anywhere`. */
  leadsTo?: string;
  /** It is for reading, and no form. */
  wide?: true;
}

const POLICY =
  "default-src 'none'; style-src 'self'; font-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

export const pageHeaders = (leadsTo = "") => ({
  "content-security-policy":
    leadsTo === "anywhere" ? POLICY : `${POLICY}; form-action 'self' ${leadsTo}`.trim(),
  // It keeps a link's token out of referrers. `no-referrer` would too, but also blanks the `Origin` of a form.
  "referrer-policy": "strict-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
});

/** A page that runs no script, in the dashboard's look. */
export function sendView(reply: FastifyReply, { title, body, problem, leadsTo, wide }: View): FastifyReply {
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Riplog</title>
<link rel="icon" href="/dashboard/icon.svg">
<link rel="stylesheet" href="/dashboard/main.css">
<main class="${wide ? "entrance reference" : "entrance"}">
<span class="brand"><img src="/dashboard/icon.svg" alt="" width="22" height="22"> Riplog</span>
<div class="card">
<h1>${title}</h1>
${problem && html`<p role="alert">${problem}</p>`}
${body}
</div>
</main>
</html>`;
  return reply.headers(pageHeaders(leadsTo)).type("text/html; charset=utf-8").send(page.markup);
}
