import { User, UserPlus } from "lucide-react";
import { call } from "../api/call.ts";
import { usePages } from "../api/queries.ts";
import { NewPassword, newPasswordIn } from "../login/new-password.tsx";
import { Copyable } from "../ui/copy.tsx";
import { Ask, Issue } from "../ui/dialog.tsx";
import { Check, Field, type Values } from "../ui/form.tsx";
import { Item, List } from "../ui/list.tsx";
import { Loaded, More } from "../ui/loaded.tsx";
import { Badge, Section } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { toast } from "../ui/toast.tsx";

async function invite({ admin }: Values) {
  const { url } = await call("operator.invite", { admin: !!admin });
  return (
    <>
      <p>Send them this link. It works once, within 7 days.</p>
      <Copyable text={url} />
    </>
  );
}

export function Operators() {
  const listed = usePages("operator.list", {}, ({ next_cursor: cursor }) => cursor && { cursor }, {
    account: null,
  });
  return (
    <Section
      title="Operators"
      actions={
        <Issue label="Invite an operator" icon={UserPlus} submit="Make an invitation" run={invite}>
          <Check label="They become an admin too" name="admin" />
        </Issue>
      }
    >
      <Loaded from={listed}>
        {(pages) => (
          <List empty={null}>
            {pages
              .flatMap((page) => page.operators)
              .map(({ name, admin, joined_at }) => (
                <Item
                  key={name}
                  icon={User}
                  title={name}
                  badges={admin && <Badge tone="accent">admin</Badge>}
                >
                  Joined <Time at={joined_at} />
                </Item>
              ))}
          </List>
        )}
      </Loaded>
      <More of={listed} />
    </Section>
  );
}

async function changePassword(values: Values) {
  await call("operator.password", { password: values.password ?? "", new_password: newPasswordIn(values) });
  toast("The password is changed, and your other logins have ended.");
}

export const OwnLogin = () => (
  <Section
    title="Your login"
    actions={
      <Ask label="Change password" submit="Change it" run={changePassword}>
        <Field
          label="Current password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
        <NewPassword label="New password" />
      </Ask>
    }
  >
    <p className="muted">A new password ends your other logins, and your unused codes and invitations.</p>
  </Section>
);
