import type { Output } from "../client/operations.ts";
import { command, type Group, text, toggle } from "../command.ts";
import { details, lines, listing, time } from "../render.ts";

type KeyView = Output<"auth.keys.list">["keys"][number];

const nameOf = ({ name }: KeyView) => name ?? "(default)";

const rightsOf = (key: KeyView) =>
  `${key.read_only ? "read" : "read and write"}${key.mcp_only ? " over MCP" : ""}`;

const expiryOf = ({ expires_at, expired }: KeyView) =>
  expires_at ? `${time(expires_at)}${expired ? " (expired)" : ""}` : "never";

export const keyText = (key: KeyView) => `${nameOf(key)}, may ${rightsOf(key)}, expires ${expiryOf(key)}`;

const list = command({
  summary: "List the account's API keys. A star marks the one that you are using.",
  example: "rip auth keys list",
  run: ({ client }) => client.call("auth.keys.list", {}),
  text: ({ keys }) =>
    listing(
      ["", "ID", "NAME", "MAY", "CREATED", "EXPIRES"],
      keys.map((key) => [
        key.current ? "*" : "",
        key.id,
        nameOf(key),
        rightsOf(key),
        time(key.created_at),
        expiryOf(key),
      ]),
      "No keys.",
    ),
});

const create = command({
  summary: "Make a key for one harness or machine, so that it can be revoked alone.",
  example: "rip auth keys create ci --expires 30d --read-only",
  args: ["name"],
  flags: {
    expires: text("duration", "How long it lasts, such as 12h or 30d. Otherwise as long as the key in use."),
    "read-only": toggle("Refuse every write that is made with it."),
  },
  run: ({ args: { name }, flags, client }) =>
    client.call("auth.keys.create", { name, expires: flags.expires, read_only: flags["read-only"] }),
  text: (key) =>
    lines(
      details(nameOf(key), { id: key.id, may: rightsOf(key), expires: expiryOf(key), key: key.api_key }),
      "The key is shown only now. Give it to the harness as TOKENRIP_API_KEY.",
    ),
});

const revoke = command({
  summary: "Revoke a key, by its id or its name.",
  example: "rip auth keys revoke ci",
  args: ["key"],
  run: ({ args, client }) => client.call("auth.keys.revoke", args),
  text: (key) =>
    lines(
      `Revoked ${nameOf(key)} (${key.id}).`,
      key.current && "That was the key in use. `rip auth register` gets a new one.",
    ),
});

export const keys: Group = { list, create, revoke };
