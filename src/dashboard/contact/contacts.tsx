import { Bot, Contact, Plus, Trash2 } from "lucide-react";
import { useRead, write } from "../api/queries.ts";
import { Action } from "../ui/button.tsx";
import { Ask } from "../ui/dialog.tsx";
import { Field } from "../ui/form.tsx";
import { nameOf } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";

export default function Contacts() {
  const add = (
    <Ask
      label="Add a contact"
      icon={Plus}
      tone="primary"
      submit="Add"
      run={({ agentId = "", ...rest }) => write("contacts.add", { agentId, ...rest })}
    >
      <Field label="Account" name="agentId" hint="An alias or id." required />
      <Field label="Label" name="label" />
      <Field label="Notes" name="notes" />
    </Ask>
  );
  return (
    <Page title="Contacts" about="Other accounts that this one works with." actions={add}>
      <Loaded from={useRead("contacts.list", {})}>
        {(contacts) => (
          <List empty={<Empty icon={Contact} title="No contacts yet" />}>
            {contacts.map(({ id, agentId, alias, label, notes }) => {
              const name = nameOf({ agent_id: agentId, alias });
              async function remove() {
                await write("contacts.remove", { contact: id });
                toast(`Removed ${label ?? name}.`, {
                  undo: () => write("contacts.add", { agentId, label, notes }),
                });
              }
              return (
                <Item
                  key={id}
                  icon={Bot}
                  title={label ?? name}
                  actions={
                    <Action
                      label={`Remove ${label ?? name}`}
                      icon={Trash2}
                      tone="quiet"
                      compact
                      run={remove}
                    />
                  }
                >
                  {[label && name, notes].filter(Boolean).join(" · ")}
                </Item>
              );
            })}
          </List>
        )}
      </Loaded>
    </Page>
  );
}
