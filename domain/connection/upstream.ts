import { invalid } from "../errors.ts";
import type { Upstream } from "./events.ts";

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]{1,128}$/;

/** These say where a request goes, or how it and its answer are framed. */
const RESERVED =
  /^(host|connection|keep-alive|content-length|transfer-encoding|te|upgrade|expect|accept-encoding|range)$/i;

/** The header, or the query parameter, that carries the secret. */
export function carrierOf({ authType, authHeaderName }: Upstream): string {
  if (authType === "query") return authHeaderName ?? "api_key";
  return (authType === "header" && authHeaderName?.toLowerCase()) || "authorization";
}

export function assertHeader(path: string[], name: string, value = ""): void {
  if (!HEADER_NAME.test(name) || RESERVED.test(name)) throw invalid(path, "is not a header that can be set");
  if (!/^[ -~]*$/.test(value)) throw invalid(path, "must be printable ASCII");
}

export function assertSecret(secret: string, { authType }: Upstream): void {
  if (!/^[!-~]([ -~]*[!-~])?$/.test(secret))
    throw invalid("secret", "must be one line of printable ASCII, with no space at either end");
  if (authType === "basic" && !secret.includes(":"))
    throw invalid("secret", "must be user:password for basic auth");
}

export function assertUpstream(upstream: Upstream): void {
  const { baseUrl, authType, authHeaderName, allowedPaths, defaultHeaders, defaultQuery } = upstream;
  const url = /^https?:\/\/[^\s?#]+$/i.test(baseUrl) && URL.canParse(baseUrl) && new URL(baseUrl);
  if (!url || url.username || url.password)
    throw invalid("baseUrl", "must be an http or https URL, with no user name, password, query or fragment");
  if (authType === "header") {
    if (!authHeaderName) throw invalid("authHeaderName", "is required when the auth type is header");
    assertHeader(["authHeaderName"], authHeaderName);
  }
  for (const [index, pattern] of allowedPaths?.entries() ?? [])
    if (!/^[/*]/.test(pattern)) throw invalid(["allowedPaths", index], "must begin with / or *");
  for (const [name, value] of Object.entries(defaultHeaders))
    assertHeader(["defaultHeaders", name], name, value);
  const [field, names] =
    authType === "query"
      ? ["defaultQuery", Object.keys(defaultQuery)]
      : ["defaultHeaders", Object.keys(defaultHeaders).map((name) => name.toLowerCase())];
  if (names.includes(carrierOf(upstream)))
    throw invalid([field, carrierOf(upstream)], "is what carries the secret");
}
