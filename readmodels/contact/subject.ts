import { isAccountId } from "../../domain/account/id.ts";
import { Contact } from "../../domain/contact/state.ts";
import type { Subject } from "../subject.ts";

/** Named by its own id, or by the id of the account that it is about. */
export const contactSubject: Subject<Contact> = {
  kind: "contact",
  missing: "CONTACT_NOT_FOUND",
  async find(reference, { world, caller: { accountId: ownerId } }) {
    if (!ownerId) return undefined;
    return world.one(
      Contact,
      isAccountId(reference) ? { ownerId, accountId: reference } : { ownerId, id: reference },
    );
  },
  id: (contact) => contact.id,
};
