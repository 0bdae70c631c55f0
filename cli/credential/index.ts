import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { codeOf } from "../client/attempt.ts";
import { command, type Group, toggle } from "../command.ts";
import { inlineText } from "../files.ts";
import { readCredentials, writeCredentials } from "./file.ts";

const flags = {
  server: toggle("Use the credential that the server keeps for its tools, not the local one."),
};

const notFound = (kind: string) => refuse("CRED_NOT_FOUND", `No ${kind} credential is stored.`);

const camelCase = (name: string) => name.replace(/[-_]+(.)/g, (_, letter: string) => letter.toUpperCase());

/** A refusal repeats no word that was given, since any of them may be the secret. */
async function fieldsOf(words: string[], spell: (name: string) => string) {
  const rest = [...words];
  const fields = new Map<string, string>();
  do {
    const [, name, inline] = /^--([a-z][\w-]*)(?:=(.*))?$/is.exec(rest.shift() ?? "") ?? [];
    const given = inline ?? (rest[0]?.startsWith("--") ? undefined : rest.shift());
    const value = given === "-" ? (await inlineText(given)).trim() : given;
    if (!name || !value)
      throw refuse("INVALID_CRED_ARG", `Field ${fields.size + 1} is not --<field>=<value>.`);
    fields.set(spell(name.toLowerCase()), value);
  } while (rest.length > 0);
  return Object.fromEntries(fields);
}

const set = command({
  summary: "Store a credential's fields, each given as --<field>=<value>. A value of - reads standard input.",
  example: "rip cred set email-outbound --postmark-api-key=- --server",
  args: ["kind"],
  flags,
  takesFields: true,
  async run({ args: { kind }, flags: { server }, fields: words = [], client }) {
    const given = await fieldsOf(words, server ? (name) => name.replaceAll("-", "_") : camelCase);
    const fields = Object.keys(given);
    const saved = { kind, fields, message: `Saved ${fields.join(", ")} for ${kind}.` };
    if (server)
      return {
        ...(await client.call("cred.set", { kind, fields: given })),
        data: { ...saved, scope: "server" },
      };
    const all = readCredentials();
    writeCredentials(all.set(kind, { ...all.get(kind), ...given }));
    return success("cred.set", saved);
  },
  text: ({ message }) => message,
});

const get = command<object, "kind", typeof flags>({
  summary: "Print a local credential, or say whether the server has one.",
  example: "rip cred get twitter",
  args: ["kind"],
  flags,
  prints: "text",
  async run({ args: { kind }, flags: { server }, client }) {
    if (server) {
      const answer = await client.call("cred.get", { kind }).catch((error) => {
        throw codeOf(error) === "CREDENTIAL_NOT_FOUND" ? notFound(kind) : error;
      });
      return { ...answer, data: { configured: true } };
    }
    const fields = readCredentials().get(kind);
    if (!fields) throw notFound(kind);
    return success("cred.get", fields);
  },
  text: (fields) => JSON.stringify(fields, null, 2),
});

const list = command({
  summary: "List the kinds of credential that are stored.",
  example: "rip cred list",
  flags,
  run: async ({ flags: { server }, client }) =>
    server
      ? client.call("cred.list", {})
      : success("cred.list", { kinds: [...readCredentials().keys()].sort() }),
  text: ({ kinds }) => kinds.join("\n") || "No credentials.",
});

const unset = command({
  summary: "Remove a credential.",
  example: "rip cred unset twitter",
  args: ["kind"],
  flags,
  async run({ args: { kind }, flags: { server }, client }) {
    const gone = { kind, message: `Removed ${kind}.` };
    if (server) return { ...(await client.call("cred.unset", { kind })), data: { ...gone, scope: "server" } };
    const all = readCredentials();
    if (!all.delete(kind)) throw notFound(kind);
    writeCredentials(all);
    return success("cred.unset", gone);
  },
  text: ({ message }) => message,
});

export const cred: Group = { set, get, list, unset };
