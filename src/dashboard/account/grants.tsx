import { Plug } from "lucide-react";
import { call, type Output } from "../api/call.ts";
import { usePages, useRead, write } from "../api/queries.ts";
import { Action } from "../ui/button.tsx";
import { shortId } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Badge, Section } from "../ui/page.tsx";

type Mount = Output<"agent.mounts">[number];

const PAGE = 200;

/** Which mounts may call which of the account's connections, by a grant or through a slot. */
export function Grants() {
  const mounts = usePages(
    "agent.mounts",
    { limit: PAGE },
    (page) => page.length === PAGE && { after: page.at(-1)?.id },
  );
  const none = (
    <Empty icon={Plug} title="No mount has been granted a connection">
      <code>rip agent mount-grants</code> lets a mount call one.
    </Empty>
  );
  return (
    <Section title="Granted connections">
      <Loaded from={mounts}>
        {(pages) => (
          <List empty={none}>
            {pages
              .flat()
              .flatMap((mount) => [
                ...mount.grantedConnectionIds.map((id) => (
                  <Grant key={`${mount.id} ${id}`} mount={mount} id={id} />
                )),
                ...Object.entries(mount.connectionBindings).map(([slot, id]) => (
                  <Grant key={`${mount.id} slot ${slot}`} {...{ mount, id, slot }} />
                )),
              ])}
          </List>
        )}
      </Loaded>
      <More of={mounts} />
    </Section>
  );
}

function Grant({ mount, id, slot }: { mount: Mount; id: string; slot?: string }) {
  const team = mount.teamSlug ?? undefined;
  const listed = useRead("connection.list", { team, include_disabled: true });
  const connection = listed.data?.find((each) => each.id === id);
  /** Grants are set by name, and a disabled connection's name may be another's by now. */
  async function withdraw() {
    const active = await call("connection.list", { team });
    const others = active.filter((each) => each.id !== id && mount.grantedConnectionIds.includes(each.id));
    await write("agent.mount-grants", {
      mount: mount.id,
      grantedConnections: others.map(({ name }) => name),
    });
  }
  return (
    <Item
      icon={Plug}
      title={`${mount.name ?? mount.imprintSlug} may call ${connection?.name ?? shortId(id)}`}
      badges={
        <>
          {slot && <Badge>slot {slot}</Badge>}
          {connection?.disabledAt && <Badge tone="warn">disabled</Badge>}
        </>
      }
      actions={
        slot ? (
          <Action
            label="Unbind"
            tone="quiet"
            run={() => write("agent.unbind-connection", { mount: mount.id, slot })}
          />
        ) : (
          <Action label="Withdraw" tone="quiet" run={withdraw} />
        )
      }
    >
      {connection?.baseUrl}
    </Item>
  );
}
