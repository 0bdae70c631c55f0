import type { Route } from "playwright-core";
import type { Trial } from "../../commands/surface/browser.ts";
import type { Settings } from "../../domain/settings.ts";
import { guardedEgress } from "../egress/egress.ts";
import { asset, LIBRARIES, LIBRARY_PATH } from "./assets.ts";
import { frameDocument, pageDocument } from "./sandbox.ts";

const HOST = "surface.invalid";
const PAGE_PATH = "/surface.html";

export const ORIGIN = `https://${HOST}`;
export const FRAME_URL = `${ORIGIN}/`;
export const PAGE_URL = ORIGIN + PAGE_PATH;

const CDN = { requests: 100, redirects: 5, maxBytes: 10 * 1024 * 1024, timeoutMs: 5000 };

interface Witness {
  blocked(url: string): void;
  usedCdn(origin: string): void;
}

/** Answers every request that the validator's browser makes. None of them reaches the server's own routes. */
export function serveInPlaceOfNetwork(trial: Trial, witness: Witness, settings: Settings) {
  const { cdns } = settings.surfaces;
  const documents = new Map([
    [FRAME_URL, frameDocument(HOST, PAGE_PATH, trial.revision.title)],
    [PAGE_URL, pageDocument(trial, { host: HOST, cdns, runtime: "validation" })],
  ]);
  let fetched = 0;
  return async (route: Route) => {
    const url = route.request().url();
    const library = LIBRARIES.find((name) => url === ORIGIN + LIBRARY_PATH + name);
    const local = library
      ? { contentType: "text/javascript; charset=utf-8", body: await asset(library) }
      : documents.get(url);
    if (local) return route.fulfill(local);
    const { origin } = new URL(url);
    if (!cdns.includes(origin) || route.request().method() !== "GET" || ++fetched > CDN.requests) {
      witness.blocked(url);
      return route.abort("blockedbyclient");
    }
    witness.usedCdn(origin);
    const answer = await fromCdn(url, settings);
    return answer ? route.fulfill(answer) : route.abort("failed");
  };
}

/** The server fetches it, by the one guarded way out, and follows a redirect only to a CDN that is allowed. */
async function fromCdn(first: string, { egressAllow, surfaces: { cdns } }: Settings) {
  const { maxBytes, timeoutMs } = CDN;
  let url = new URL(first);
  for (let hop = 0; hop <= CDN.redirects && cdns.includes(url.origin); hop++) {
    const answer = await guardedEgress(egressAllow).request({
      url: url.href,
      method: "GET",
      maxBytes,
      timeoutMs,
    });
    if (answer.outcome !== "answered" || answer.cut) return undefined;
    const { status, body, headers } = answer;
    if (status < 300 || status >= 400)
      return {
        status,
        body,
        contentType: headers["content-type"],
        headers: { "access-control-allow-origin": "*" },
      };
    if (!headers.location || !URL.canParse(headers.location, url.href)) return undefined;
    url = new URL(headers.location, url);
  }
  return undefined;
}
