import { hash } from "node:crypto";
import type { FastifyReply } from "fastify";
import { Html, html } from "./html.ts";

export interface View {
  title: string;
  body: Html;
  /** What went wrong with the last thing that was sent. */
  problem?: string;
  /** The other origin to which a form here leads, by a redirect. */
  leadsTo?: string;
}

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
main { max-width: 38rem; margin: 3rem auto; padding: 0 1rem }
label { display: block; margin: 0.75rem 0 }
label input, label select { display: block; box-sizing: border-box; width: 100% }
input, select, button { font: inherit; padding: 0.4rem 0.7rem }
li form { display: inline }
code, pre { overflow-wrap: anywhere; white-space: pre-wrap }
[role] { border-left: 4px solid #2a7; padding: 0.5rem 1rem }
[role="alert"] { border-color: #c33 }`;

const STYLE_HASH = hash("sha256", STYLE, "base64");

export const pageHeaders = (leadsTo = "") => ({
  "content-security-policy":
    `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; frame-ancestors 'none'; form-action 'self' ${leadsTo}`.trim(),
  // It keeps a link's token out of referrers. `no-referrer` would too, but also blanks the `Origin` of a form.
  "referrer-policy": "strict-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
});

export function sendView(reply: FastifyReply, { title, body, problem, leadsTo }: View): FastifyReply {
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Riplog</title>
<style>${new Html(STYLE)}</style>
<main>
<h1>${title}</h1>
${problem && html`<p role="alert">${problem}</p>`}
${body}
</main>
</html>`;
  return reply.headers(pageHeaders(leadsTo)).type("text/html; charset=utf-8").send(page.markup);
}
