import { type Output, unchecked } from "../client/operations.ts";
import { choice, command, type Group, integer, list, text, toggle } from "../command.ts";
import { inlineJson, inlineObject } from "../files.ts";
import { pairsOf } from "../flags.ts";
import { required } from "../parse.ts";
import { details, listing } from "../render.ts";
import { teamIn } from "../team/cache.ts";
import { secretFlags, secretFrom } from "./secret.ts";

const team = text("slug", "The team whose connection it is.");

const pairs = (given: string[] | undefined, flag: string) =>
  pairsOf(given, { flag, form: "name=value", code: "INVALID_KV" });

/** With `--team`, a name is one of that team's. */
const named = ({ connection }: { connection: string }, flags: { team?: string }) => ({
  team: flags.team,
  connection:
    flags.team && !/\/|^[\da-f-]{36}$/.test(connection) ? `${teamIn(flags.team)}/${connection}` : connection,
});

const shown = (connection: Output<"connection.get">) =>
  details(`Connection ${connection.name}`, {
    id: connection.id,
    team: connection.teamId,
    url: connection.baseUrl,
    auth: [connection.authType, connection.authHeaderName].join(" "),
    paths: connection.allowedPaths?.join(", ") ?? "all",
    headers: Object.keys(connection.defaultHeaders).join(", ") || null,
    query: Object.keys(connection.defaultQuery).join(", ") || null,
    limits: `${connection.rateLimitPerMin} a minute, ${connection.dailyQuota} a day (${connection.quotaUsed} used)`,
    disabled: connection.disabledAt,
  });

const create = command({
  summary: "Store an API's address and secret, so that a mount can call it without seeing the secret.",
  example:
    "rip connection create --name crm --base-url https://api.example.com --auth-type bearer --secret-env CRM_KEY",
  flags: {
    team,
    name: text("name", "What mounts call it."),
    "base-url": text("url", "Every call goes under it."),
    "auth-type": choice(["bearer", "header", "basic", "query"], "How the secret is sent."),
    "auth-header-name": text("name", "The header, or the query parameter, that carries the secret."),
    ...secretFlags,
    "allowed-paths": text("a,b", "The only paths that may be called, where * stands for anything."),
    header: list("name=value", "A header for every call."),
    query: list("name=value", "A query parameter for every call."),
    "rate-limit-per-min": integer("n", "60 unless given."),
    "daily-quota": integer("n", "1000 unless given."),
  },
  run: async ({ flags, client }) =>
    client.call("connection.create", {
      team: flags.team,
      name: required(flags.name, "name"),
      baseUrl: required(flags["base-url"], "base-url"),
      authType: required(flags["auth-type"], "auth-type"),
      authHeaderName: flags["auth-header-name"],
      secret: await secretFrom(flags),
      allowedPaths: flags["allowed-paths"]?.split(",").map((path) => path.trim()),
      defaultHeaders: pairs(flags.header, "header"),
      defaultQuery: pairs(flags.query, "query"),
      rateLimitPerMin: flags["rate-limit-per-min"],
      dailyQuota: flags["daily-quota"],
    }),
  text: shown,
});

const listAll = command({
  summary: "List your connections, or a team's.",
  example: "rip connection list --team acme",
  flags: { team, "include-disabled": toggle("List the disabled ones too.") },
  run: ({ flags, client }) =>
    client.call("connection.list", { team: flags.team, include_disabled: flags["include-disabled"] }),
  text: (found) =>
    listing(
      ["ID", "NAME", "URL", "STATE"],
      found.map(({ id, name, baseUrl, disabledAt }) => [
        id,
        name,
        baseUrl,
        disabledAt ? "disabled" : "active",
      ]),
      "No connections.",
    ),
});

const get = command({
  summary: "Show a connection, without its secret.",
  example: "rip connection get crm",
  args: ["connection"],
  flags: { team },
  run: ({ args, flags, client }) => client.call("connection.get", named(args, flags)),
  text: shown,
});

const rotate = command({
  summary: "Replace a connection's secret, and erase the old one.",
  example: "rip connection rotate-secret crm --secret-env CRM_KEY",
  args: ["connection"],
  flags: { team, ...secretFlags },
  run: async ({ args, flags, client }) =>
    client.call("connection.rotate-secret", { ...named(args, flags), secret: await secretFrom(flags) }),
  text: shown,
});

const disable = command({
  summary: "Stop a connection for good, erase its secret and free its name.",
  example: "rip connection disable crm",
  args: ["connection"],
  flags: { team },
  run: ({ args, flags, client }) => client.call("connection.disable", named(args, flags)),
  text: shown,
});

const rm = command({
  summary: "Erase a connection and its secret.",
  example: "rip connection rm crm",
  args: ["connection"],
  flags: { team },
  run: ({ args, flags, client }) => client.call("connection.rm", named(args, flags)),
  text: ({ message }) => message,
});

const call = command({
  summary: "Call an API through a connection that a mount has been granted.",
  example: "rip connection call --mount office-hours --connection crm --method GET --path /v1/leads",
  flags: {
    mount: text("mount", "The mount that calls."),
    connection: text("name", "The connection, or the slot that it fills."),
    method: text("method", "GET, POST, PUT, PATCH or DELETE."),
    path: text("path", "It goes under the base URL."),
    body: text("json", "The request's body; - reads standard input."),
    query: text("json", "An object of query parameters."),
    header: list("name=value", "Content-Type, Accept, Accept-Language or User-Agent."),
  },
  prints: "text",
  run: async ({ flags, client }) =>
    client.call("connection.call", {
      mount: required(flags.mount, "mount"),
      connection: required(flags.connection, "connection"),
      method: unchecked(required(flags.method, "method").toUpperCase()),
      path: required(flags.path, "path"),
      body: flags.body === undefined ? undefined : await inlineJson(flags.body, "body"),
      query: unchecked(await inlineObject(flags.query, "query")),
      headers: pairs(flags.header, "header"),
    }),
  text: (answer) => JSON.stringify(answer),
});

export const connection: Group = { create, list: listAll, get, "rotate-secret": rotate, disable, rm, call };
