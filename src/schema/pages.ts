import { Bytes } from "../../readmodels/operation.ts";
import { catalog, type Operation } from "../catalog.ts";
import { html } from "../pages/html.ts";
import type { View } from "../pages/layout.ts";
import { WHO } from "./callers.ts";
import { standard } from "./json-schema.ts";
import { notation } from "./notation.ts";
import { areaOf } from "./openapi.ts";

/** Every operation, by area. */
export function referenceIndex(): View {
  const areas = [...new Set(catalog.map(({ name }) => areaOf(name)))].sort();
  const entry = ({ name, summary }: Operation) =>
    html`<dt><a href="/docs/${name}"><code>${name}</code></a></dt><dd>${summary}</dd>`;
  const section = (area: string) =>
    html`<h2 id="${area}">${area}</h2><dl>${catalog.filter(({ name }) => areaOf(name) === area).map(entry)}</dl>`;
  return {
    title: "HTTP API",
    wide: true,
    body: html`<p>Send an API key as <code>Authorization: Bearer …</code>, and with each write an
<code>Idempotency-Key</code>. An answer is an envelope: <code>ok</code>, and then <code>data</code>, or else
<code>error</code>, <code>message</code> and <code>fix</code>. For programs there is
<a href="/openapi.json">OpenAPI</a>, and for agents <a href="/llms.txt">llms.txt</a>.</p>
<nav>${areas.map((area) => html`<a href="#${area}">${area}</a> `)}</nav>
${areas.map(section)}`,
  };
}

export function referencePage({ name, summary, routes, access, input, output }: Operation): View {
  return {
    title: name,
    wide: true,
    body: html`<p>${summary}</p>
<ul>${routes.map((route) => html`<li><code>${route}</code></li>`)}</ul>
<p>Called by ${WHO[access]}. Its <a href="/schema/v1/commands/${name}.json">JSON Schema</a> has every limit.</p>
<h2>Input</h2>
<p>Fields that are not in the path go in the query of a GET, and in the JSON body of anything else.</p>
<pre>${notation(standard(input))}</pre>
<h2>Data</h2>
${output === Bytes ? html`<p>Bytes, with no envelope.</p>` : html`<pre>${notation(standard(output))}</pre>`}
<p><a href="/docs#${areaOf(name)}">All operations</a></p>`,
  };
}
