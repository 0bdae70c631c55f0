import { entity } from "../entity.ts";
import { refuse } from "../errors.ts";
import { plural } from "../text.ts";
import { ContactAdded, ContactChanged, ContactRemoved } from "./events.ts";

const MAX_CONTACTS = 1000;

export function assertRoomForContact({ length }: Contact[]): void {
  if (length >= MAX_CONTACTS)
    throw refuse("TOO_MANY_CONTACTS", `An account can have ${plural(MAX_CONTACTS, "contact")}.`);
}

/** What one account has noted about another. Only its owner sees it. */
export interface Contact {
  id: string;
  ownerId: string;
  accountId: string;
  label: string | null;
  notes: string | null;
}

export const Contact = entity<Contact>("contact", {
  owner: (contact) => contact.ownerId,
  evolve: (on) => [
    on.create(ContactAdded, "contactId", ({ ownerId, accountId, label = null, notes = null }) => ({
      ownerId,
      accountId,
      label,
      notes,
    })),
    on.change(ContactChanged, "contactId", (_contact, { label = null, notes = null }) => ({ label, notes })),
    on.change(ContactRemoved, "contactId", () => null),
  ],
});
