import { Bot, Link2, Plus, UsersRound } from "lucide-react";
import { type Supervised, useSupervised } from "../api/accounts.ts";
import { call } from "../api/call.ts";
import { write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Copyable } from "../ui/copy.tsx";
import { Ask, Issue } from "../ui/dialog.tsx";
import { Field } from "../ui/form.tsx";
import { nameOf, shortId } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { Operators, OwnLogin } from "./operators.tsx";

async function connectionCode() {
  const { code, expires_at } = await call("operator.code", {});
  return (
    <>
      <p>
        Have the agent run this. The code works once, and expires <Time at={expires_at} />.
      </p>
      <Copyable text={`TOKENRIP_API_URL=${location.origin} rip account create --code ${code}`} />
    </>
  );
}

export default function Accounts() {
  const admin = useSession()?.operator?.admin;
  const none = (
    <Empty icon={UsersRound} title="No accounts yet">
      Connect a new agent, or bind an account that exists already.
    </Empty>
  );
  return (
    <Page
      title="Accounts"
      about="The machine identities that you supervise."
      actions={
        <>
          <Ask
            label="Bind an account"
            icon={Link2}
            submit="Bind"
            run={({ code = "" }) => write("operator.bind", { code })}
          >
            <Field
              label="Link code"
              name="code"
              inputMode="numeric"
              hint="The agent gets it from rip operator-link."
              required
            />
          </Ask>
          <Issue
            label="Connect an agent"
            icon={Plus}
            tone="primary"
            submit="Make a connection code"
            run={connectionCode}
          >
            <p>A connection code lets one new account register, already bound to you.</p>
          </Issue>
        </>
      }
    >
      <Loaded from={useSupervised()}>
        {(accounts) => (
          <List empty={none}>
            {accounts.map((account) => (
              <AccountItem key={account.agent_id} account={account} />
            ))}
          </List>
        )}
      </Loaded>
      {admin && <Operators />}
      <OwnLogin />
    </Page>
  );
}

function AccountItem({ account }: { account: Supervised }) {
  const { agent_id, bound, signed, registered_at } = account;
  const unbind = (
    <Ask
      label="Unbind"
      title={`Unbind ${nameOf(account)}?`}
      tone="quiet"
      submit="Unbind"
      grave
      run={() => write("operator.unbind", { account: agent_id })}
    >
      <p>It keeps its keys and its work. Binding it again needs a new link code from it.</p>
    </Ask>
  );
  return (
    <Item
      icon={Bot}
      title={nameOf(account)}
      badges={bound ? !signed && <Badge>key not proven</Badge> : <Badge>unbound</Badge>}
      actions={bound && unbind}
    >
      <span title={agent_id}>{shortId(agent_id)}</span> · registered <Time at={registered_at} />
    </Item>
  );
}
