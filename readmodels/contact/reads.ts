import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { read } from "../operation.ts";

export const ContactView = Type.Object({
  id: Uuid,
  agentId: Type.String(),
  alias: Nullable(Type.String()),
  label: Nullable(Type.String()),
  notes: Nullable(Type.String()),
});

const list = read({
  name: "contacts.list",
  summary: "List the account's contacts, oldest first.",
  routes: ["GET /v0/contacts"],
  access: "account",
  input: Fields({}),
  output: Type.Array(ContactView),
  handle: (_input, { world, caller }) =>
    world.query<Static<typeof ContactView>>(sql`
      select contacts.id, account_id as "agentId", alias, label, notes
      from contacts join accounts on accounts.id = account_id
      where owner_id = ${caller.accountId}
      order by contacts.id`),
});

export const contactReads = [list];
