import Type from "typebox";
import { ContactAdded, ContactChanged, ContactRemoved } from "../../domain/contact/events.ts";
import { assertRoomForContact, Contact } from "../../domain/contact/state.ts";
import { Fields, Line, Nullable, Reference, Uuid } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { accountSubject } from "../../readmodels/account/subject.ts";
import { ContactView } from "../../readmodels/contact/reads.ts";
import { contactSubject } from "../../readmodels/contact/subject.ts";
import { resolve } from "../../readmodels/subject.ts";
import { write } from "../operation.ts";

const add = write({
  name: "contacts.add",
  summary: "Note an account as a contact, or change the note. The other account is not told.",
  routes: ["POST /v0/contacts"],
  access: "account",
  input: Fields({
    agentId: Reference("The account's id or alias."),
    label: Type.Optional(Nullable(Line(80))),
    notes: Type.Optional(Nullable(Type.String({ maxLength: 2000 }))),
  }),
  output: ContactView,
  // The other account is not declared as the subject, or the attempt would show in its audit.
  async decide({ input }, scope) {
    const { id: accountId, alias } = await resolve(accountSubject, input.agentId, scope);
    const ownerId = scope.caller.accountId;
    const all = await scope.world.find(Contact, { ownerId });
    const known = all.find((contact) => contact.accountId === accountId);
    if (!known) assertRoomForContact(all);

    const { label = known?.label ?? null, notes = known?.notes ?? null } = input;
    const text = { label: label && oneLine("label", label), notes };
    const contactId = known?.id ?? scope.mint.id();
    const event = known
      ? ContactChanged.of({ contactId, ...text })
      : ContactAdded.of({ contactId, ownerId, accountId, ...text });
    return { events: [event], answer: () => ({ id: contactId, agentId: accountId, alias, ...text }) };
  },
});

const remove = write({
  name: "contacts.remove",
  summary: "Remove a contact.",
  routes: ["DELETE /v0/contacts/:contact"],
  access: "account",
  input: Fields({ contact: Reference("The contact's id, or the id of its account.") }),
  output: Type.Object({ id: Uuid, removed: Type.Literal(true) }),
  on: { contact: contactSubject },
  explains: ["contact"],
  decide: ({ subject: { id } }) => ({
    events: [ContactRemoved.of({ contactId: id })],
    answer: () => ({ id, removed: true as const }),
  }),
});

export const contactWrites = [add, remove];
