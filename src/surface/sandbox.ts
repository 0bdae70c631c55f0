import type { SurfaceInfo } from "../../domain/surface/protocol.ts";
import type { SurfaceRevision } from "../../domain/surface/state.ts";
import { html } from "../pages/html.ts";
import { LIBRARY_PATH } from "./assets.ts";

/** A document as it is served, to a person's browser and to the validator's alike. */
export interface Served {
  headers: Record<string, string>;
  body: string;
}

/** Without `allow-same-origin` its origin is opaque. It gets forms so that `submit` fires, but can send none. */
const SANDBOX = "allow-scripts allow-forms";

const JSX_SCRIPT = /<script\b[^<>]{0,200}?\btype=["']?text\/(?:babel|jsx)\b/gi;

const served = (policy: string[], body: string): Served => ({
  headers: {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": [
      "default-src 'none'",
      ...policy,
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'self'",
    ].join("; "),
    "x-content-type-options": "nosniff",
    "x-dns-prefetch-control": "off",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
  },
  body,
});

/**
 * A sandboxed page can still navigate itself, and so carry data off in a URL. Only the policy of the document
 * around it can stop that, which is all that this one is for.
 */
export function frameDocument(host: string, pagePath: string, title: string): Served {
  const { markup } = html`<!doctype html>
<html lang="en">
<title>${title}</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
<iframe title="${title}" sandbox="${SANDBOX}" src="${pagePath}"></iframe>
</html>`;
  return served(["style-src 'unsafe-inline'", `frame-src ${host}${pagePath}`], markup);
}

/** The author's page, with the SDK put before it on its first line, so that line numbers stay the author's. */
export function pageDocument(
  { revision, html: source }: { revision: SurfaceRevision; html: string },
  { host, cdns, runtime }: { host: string; cdns: string[]; runtime: SurfaceInfo["runtime"] },
): Served {
  const { id: revisionId, surfaceId: publicId, bindings } = revision;
  const info: SurfaceInfo = { publicId, revisionId, runtime, bindings };
  const jsxLines = linesOfJsx(source).join();
  const prelude = html`<!doctype html><script src="${LIBRARY_PATH}sdk.js" data-surface="${JSON.stringify(info)}"></script>`;
  const compiler = html`<script src="${LIBRARY_PATH}react.js"></script><script src="${LIBRARY_PATH}jsx.js" data-lines="${jsxLines}"></script>`;
  const allow = (...sources: string[]) => [...sources, ...cdns].join(" ");
  const policy = [
    `sandbox ${SANDBOX}`,
    allow("script-src 'unsafe-inline' 'unsafe-eval'", `${host}${LIBRARY_PATH}`),
    allow("style-src 'unsafe-inline'"),
    allow("img-src data: blob:"),
    allow("font-src data:"),
    "media-src data: blob:",
  ];
  return served(policy, prelude.markup + (jsxLines ? compiler.markup : "") + source.replace(/^\uFEFF/, ""));
}

/** The line, counted from 0, on which each JSX script begins. */
function linesOfJsx(source: string): number[] {
  let line = 0;
  return source
    .split(JSX_SCRIPT)
    .slice(0, -1)
    .map((before) => (line += before.split("\n").length - 1));
}
