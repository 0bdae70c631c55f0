import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";

const content = { label: Nullable(Type.String()), notes: Nullable(Type.String()) };

export const ContactAdded = event("contact.added", {
  structure: { contactId: Uuid, ownerId: Type.String(), accountId: Type.String() },
  content,
});

export const ContactChanged = event("contact.changed", { structure: { contactId: Uuid }, content });

export const ContactRemoved = event("contact.removed", { structure: { contactId: Uuid } });
