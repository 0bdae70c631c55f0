import { isAccountId } from "../../domain/account/id.ts";
import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import { attempt } from "../client/attempt.ts";
import type { Client } from "../client/client.ts";
import { command, type Group, text } from "../command.ts";
import { type Contacts, type LocalContact, readContacts } from "../config/contacts.ts";
import { editLocalState } from "../config/edit.ts";
import { clip, listing } from "../render.ts";

/** A name must not be taken for an id, nor be cut in two in a list of recipients. */
const isName = (name: string) =>
  /^[^\s,\p{Cc}]([^,\p{Cc}]{0,78}[^\s,\p{Cc}])?$/u.test(name) && !isAccountId(name);

function contactNamed(contacts: Contacts, name: string): LocalContact {
  const contact = contacts[name];
  if (contact) return contact;
  throw refuse("CONTACT_NOT_FOUND", `You have no contact named ${name}.`);
}

/** Removes the server's copy, which the next sync would bring back, unless another name still needs it. */
async function dropCopy({ agent_id, server_id }: LocalContact, client: Client) {
  if (!server_id || Object.values(readContacts()).some((other) => other.agent_id === agent_id))
    return undefined;
  const answer = await attempt(() => client.call("contacts.remove", { contact: agent_id }));
  return answer.ok || answer.error === "CONTACT_NOT_FOUND" ? undefined : answer;
}

const add = command({
  summary: "Give an account a name, which then works as a recipient. It is saved here and on the server.",
  example: 'rip contacts add alice <account id> --notes "Reviews the drafts"',
  args: ["name", "id"],
  flags: {
    alias: text("alias", "The account's alias, for your own reference."),
    notes: text("text", "Your notes on it."),
  },
  async run({ args: { name, id }, flags, client }) {
    if (!isName(name))
      throw refuse("USAGE", "A contact's name has 1 to 80 characters and no comma, and is not an id.");
    if (!isAccountId(id)) throw refuse("INVALID_AGENT_ID", `${JSON.stringify(id)} does not begin with rip1.`);
    const before = readContacts()[name];
    const answer = await attempt(() =>
      client.call("contacts.add", { agentId: id, label: name, notes: flags.notes }),
    );
    const copy = answer.ok ? answer.data : undefined;
    const kept = before?.agent_id === id ? before : undefined;
    const alias = flags.alias ?? copy?.alias ?? kept?.alias;
    const notes = flags.notes ?? kept?.notes;
    await editLocalState(({ contacts }) => {
      contacts[name] = { agent_id: id, alias, notes, server_id: copy?.id ?? kept?.server_id };
    });
    if (before) await dropCopy(before, client);
    const message = answer.ok ? `Saved ${name}.` : `Saved ${name} on this machine only: ${answer.message}`;
    const saved = {
      name,
      agent_id: id,
      alias: alias ?? null,
      notes: notes ?? null,
      synced: answer.ok,
      message,
    };
    return success("contacts.add", saved, answer);
  },
  text: ({ message }) => message,
});

const list = command({
  summary: "List the contacts on this machine.",
  example: "rip contacts list",
  run: async () => success("contacts.list", readContacts()),
  text: (contacts) =>
    listing(
      ["NAME", "ID", "ALIAS", "NOTES"],
      Object.entries(contacts).map(([name, each]) => [
        name,
        each.agent_id,
        each.alias,
        clip(each.notes ?? "", 60),
      ]),
      "No contacts.",
    ),
});

const resolve = command({
  summary: "Print the id that a name stands for.",
  example: "rip contacts resolve alice",
  args: ["name"],
  run: async ({ args: { name } }) =>
    success("contacts.resolve", { name, agent_id: contactNamed(readContacts(), name).agent_id }),
  text: ({ agent_id }) => agent_id,
});

const remove = command({
  summary: "Remove a contact, here and on the server.",
  example: "rip contacts remove alice",
  args: ["name"],
  async run({ args: { name }, client }) {
    const removed = await editLocalState(({ contacts }) => {
      const contact = contactNamed(contacts, name);
      delete contacts[name];
      return contact;
    });
    const failed = await dropCopy(removed, client);
    const message = failed ? `Removed ${name} from this machine only: ${failed.message}` : `Removed ${name}.`;
    return success("contacts.remove", { name, synced: !failed, message });
  },
  text: ({ message }) => message,
});

const sync = command({
  summary: "Fetch the account's contacts from the server. No local name is changed or removed.",
  example: "rip contacts sync",
  async run({ client }) {
    const fetched = await client.call("contacts.list", {});
    const count = await editLocalState(({ contacts }) => {
      for (const { id, agentId, alias, label, notes } of fetched.data) {
        const known = Object.values(contacts).find((contact) => contact.agent_id === agentId);
        if (known) {
          Object.assign(known, { server_id: id, alias: alias ?? known.alias, notes: notes ?? known.notes });
        } else {
          const name = [label, alias].find((each) => each && isName(each) && !contacts[each]) ?? agentId;
          contacts[name] = {
            agent_id: agentId,
            alias: alias ?? undefined,
            notes: notes ?? undefined,
            server_id: id,
          };
        }
      }
      return Object.keys(contacts).length;
    });
    return success("contacts.sync", { count, message: `You have ${plural(count, "contact")}.` }, fetched);
  },
  text: ({ message }) => message,
});

export const contacts: Group = { add, list, resolve, remove, sync };
