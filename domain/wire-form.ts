import { invalid } from "./errors.ts";

/** Spreads an input over the first of `routes` whose parameters it has: into the path, then the query or the body. */
export function wireForm(
  routes: string[],
  input: Record<string, unknown>,
): { method: string; path: string; body?: string } {
  const parameters = (route: string): string[] => route.match(/(?<=\/:)\w+/g) ?? [];
  const route =
    routes.find((each) => parameters(each).every((field) => input[field] !== undefined)) ?? routes[0] ?? "";
  const [method = "", template = ""] = route.split(" ");
  const path = template.replace(/:(\w+)/g, (_, field) => {
    if (!input[field]) throw invalid(field, "must not be empty");
    // No escape keeps a URL parser from taking these as steps to another route.
    if (/^\.\.?$/.test(`${input[field]}`)) throw invalid(field, "must not be . or ..");
    return encodeURIComponent(`${input[field]}`);
  });
  const rest = Object.entries(input).filter(
    ([field, value]) => value !== undefined && !parameters(route).includes(field),
  );
  if (method !== "GET") return { method, path, body: JSON.stringify(Object.fromEntries(rest)) };
  const query = rest
    .flatMap(flattened)
    .map(([field, value]) => `${encodeURIComponent(field)}=${encodeURIComponent(`${value}`)}`);
  return { method, path: query.length > 0 ? `${path}?${query.join("&")}` : path };
}

/** In a query, each entry of an object is a key of its own: `filter.name=value`. */
const flattened = ([field, value]: [string, unknown]): [string, unknown][] =>
  value?.constructor === Object
    ? Object.entries(value).map(([key, each]) => [`${field}.${key}`, each])
    : [[field, value]];

/** A path with a share link's token in its query. */
export const presenting = (link: string | undefined, path: string) =>
  link ? `${path}${path.includes("?") ? "&" : "?"}cap=${encodeURIComponent(link)}` : path;
