import type { Contact } from "../../domain/contact/state.ts";
import { table } from "../table.ts";

export const contacts = table<Contact>("contacts", {
  columns: { id: "uuid", ownerId: "text", accountId: "text", label: "text", notes: "text" },
  key: ["id"],
  indexes: ["(owner_id, account_id)"],
});
