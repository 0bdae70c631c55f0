import * as events from "../../domain/contact/events.ts";
import { assertRoomForContact, Contact } from "../../domain/contact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { ownAccount } from "../account/inverses.ts";
import { type Aspect, presence, reverses, touch } from "../undo/aspect.ts";
import { inversesOf } from "../undo/inverse.ts";

const entry: Aspect<Contact> = presence("entry", {
  entity: Contact,
  value: (contact) => (contact ? { label: contact.label, notes: contact.notes } : null),
  open: async () => undefined,
  async restore({ id: contactId, before, present }, _opened, scope) {
    await ownAccount((before ?? present)?.ownerId ?? "", scope);
    if (!before) return { does: "remove the contact", events: [events.ContactRemoved.of({ contactId })] };
    const { ownerId, accountId, label, notes } = before;
    if (present)
      return { does: "restore the contact", events: [events.ContactChanged.of({ contactId, label, notes })] };
    const others = (await scope.world.find(Contact, { ownerId })).filter(
      ({ id }) => !reverses(scope, entry, id),
    );
    if (others.some((other) => other.accountId === accountId))
      throw refuse("UNDO_CONFLICT", `${accountId} has since been added as a contact again.`);
    assertRoomForContact(others);
    return {
      does: "add the contact again",
      events: [events.ContactAdded.of({ contactId, ownerId, accountId, label, notes })],
    };
  },
});

const ofContact = ({ contactId }: { contactId: string }) => touch(entry, contactId);

export const contactInverses = inversesOf(events, {
  ContactAdded: ofContact,
  ContactChanged: ofContact,
  ContactRemoved: ofContact,
});
