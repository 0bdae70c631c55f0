import Type, { type Static, type TObject } from "typebox";
import { invalid, refuse } from "../errors.ts";
import type { Upstream } from "./events.ts";
import { isAllowed, normalPath } from "./path.ts";
import { assertHeader, carrierOf } from "./upstream.ts";

const Scalar = Type.Union([Type.String(), Type.Number(), Type.Boolean()]);

export const Wanted = {
  method: Type.Enum(["GET", "POST", "PUT", "PATCH", "DELETE"]),
  path: Type.String({ maxLength: 8192, description: "It goes under the base URL." }),
  body: Type.Optional(Type.Unknown()),
  query: Type.Optional(Type.Record(Type.String(), Type.Union([Scalar, Type.Array(Scalar)]))),
  headers: Type.Optional(Type.Record(Type.String(), Type.String())),
};

/** A call as it will be sent, but for the secret. */
export type CallRequest = {
  connectionId: string;
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
};

const FORWARDED = ["content-type", "accept", "accept-language", "user-agent"];

const lowerCased = (headers: Record<string, string> = {}) =>
  Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const);

export function draftRequest(upstream: Upstream, wanted: Static<TObject<typeof Wanted>>) {
  const { method, body } = wanted;
  const { path, query: inPath } = normalPath(wanted.path);
  if (!isAllowed(path, upstream.allowedPaths))
    throw refuse("PATH_NOT_ALLOWED", `The connection does not allow the path ${path}.`);
  if (method === "GET" && body !== undefined) throw invalid("body", "cannot be sent with GET");

  const url = new URL(upstream.baseUrl.replace(/\/$/, "") + path);
  const listed = Object.entries(wanted.query ?? {}).flatMap(([name, values]) =>
    [values].flat().map((value): [string, string] => [name, `${value}`]),
  );
  const own = [...inPath, ...listed];
  const defaults = Object.entries(upstream.defaultQuery).filter(
    ([name]) => !own.some(([each]) => each === name),
  );
  const carrier = upstream.authType === "query" && carrierOf(upstream).toLowerCase();
  url.search = `${new URLSearchParams([...defaults, ...own].filter(([name]) => name.toLowerCase() !== carrier))}`;

  const forwarded = lowerCased(wanted.headers).filter(([name]) => FORWARDED.includes(name));
  for (const [name, value] of forwarded) assertHeader(["headers", name], name, value);
  const headers: Record<string, string> = {
    "user-agent": "riplog",
    ...(body !== undefined && { "content-type": "application/json" }),
    ...Object.fromEntries([...forwarded, ...lowerCased(upstream.defaultHeaders)]),
  };
  const verbatim = typeof body === "string" && !/json/i.test(headers["content-type"] ?? "");
  return { method, url: url.href, headers, body: verbatim ? body : JSON.stringify(body) };
}

export function authenticated({ url, headers }: CallRequest, upstream: Upstream, secret: string) {
  const { authType } = upstream;
  const carrier = carrierOf(upstream);
  if (authType === "query")
    return {
      headers,
      url: `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams([[carrier, secret]])}`,
    };
  const value = { bearer: `Bearer ${secret}`, basic: `Basic ${btoa(secret)}`, header: secret }[authType];
  return { url, headers: { ...headers, [carrier]: value } };
}
