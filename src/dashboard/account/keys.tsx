import { KeyRound, Plus } from "lucide-react";
import type { Output } from "../api/call.ts";
import { useRead, write } from "../api/queries.ts";
import { Copyable } from "../ui/copy.tsx";
import { Ask, Issue } from "../ui/dialog.tsx";
import { Check, Field, Select, type Values } from "../ui/form.tsx";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { Badge, Page, Section } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { Grants } from "./grants.tsx";

async function createKey({ name = "", expires, read_only }: Values) {
  const { api_key } = await write("auth.keys.create", { name, expires, read_only: !!read_only });
  return (
    <>
      <p>Copy the key now. It is not shown again.</p>
      <Copyable text={api_key} />
    </>
  );
}

export default function Keys() {
  const newKey = (
    <Issue label="New key" icon={Plus} submit="Make the key" run={createKey}>
      <Field label="Name" name="name" hint="What it is for, such as ci or laptop." required />
      <Select label="Expires" name="expires">
        <option value="">Never</option>
        <option value="1h">In an hour</option>
        <option value="7d">In 7 days</option>
        <option value="90d">In 90 days</option>
      </Select>
      <Check label="It can only read" name="read_only" />
    </Issue>
  );
  return (
    <Page title="Keys and grants" about="What can act as this account, and what its mounts may call.">
      <Section title="API keys" actions={newKey}>
        <Loaded from={useRead("auth.keys.list", {})}>
          {({ keys }) => (
            <List empty={<Empty icon={KeyRound} title="This account has no key" />}>
              {keys.map((key) => (
                <KeyItem key={key.id} {...key} />
              ))}
            </List>
          )}
        </Loaded>
      </Section>
      <Grants />
    </Page>
  );
}

function KeyItem({
  id,
  name,
  read_only,
  mcp_only,
  current,
  expired,
  created_at,
  expires_at,
}: Output<"auth.keys.list">["keys"][number]) {
  const title = name ?? "Unnamed key";
  return (
    <Item
      icon={KeyRound}
      title={title}
      badges={
        <>
          {current && <Badge tone="accent">this session</Badge>}
          {mcp_only && <Badge tone="accent">granted to an MCP client</Badge>}
          {read_only && <Badge>read-only</Badge>}
          {expired && <Badge tone="warn">expired</Badge>}
        </>
      }
      actions={
        <Ask
          label="Revoke"
          title={`Revoke ${title}?`}
          tone="quiet"
          submit="Revoke"
          grave
          run={() => write("auth.keys.revoke", { key: id })}
        >
          <p>Whatever uses it is refused from now on.</p>
        </Ask>
      }
    >
      Made <Time at={created_at} />
      {expires_at && !expired && (
        <>
          {" "}
          · expires <Time at={expires_at} />
        </>
      )}
    </Item>
  );
}
