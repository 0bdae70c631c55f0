import { Boxes } from "lucide-react";
import { count } from "../ui/format.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";
import { Facts } from "../ui/panel.tsx";
import { Status } from "../ui/status.tsx";
import { Time } from "../ui/time.tsx";
import { useMountStatuses } from "./statuses.ts";

export default function Mounts() {
  const listed = useMountStatuses();
  const none = (
    <Empty icon={Boxes} title="No mounts yet">
      <code>rip agent mount</code> deploys an agent, with a context and a memory of its own.
    </Empty>
  );
  return (
    <Page title="Mounts" about="The agents that this account and its teams have deployed.">
      <Loaded from={listed}>
        {(pages) => (
          <List empty={none}>
            {pages
              .flatMap(({ mounts }) => mounts)
              .map(
                ({
                  id,
                  mount,
                  team,
                  policy,
                  breaker,
                  drifted,
                  pending_proposals,
                  agent_version,
                  last_run,
                }) => (
                  <Item
                    key={id}
                    icon={Boxes}
                    href={`/operator/mounts/${id}`}
                    title={mount}
                    badges={
                      <>
                        {breaker && <Badge tone="bad">stopped</Badge>}
                        {drifted && <Status of="drifted" />}
                        {policy.mode === "monitor" && <Badge tone="accent">monitored</Badge>}
                      </>
                    }
                    aside={last_run ? <Time at={last_run.started_at} /> : "never run"}
                  >
                    <Facts>
                      {team && `team ${team}`}
                      {agent_version === null ? "its agent is gone" : `version ${agent_version}`}
                      {pending_proposals > 0 && `${count(pending_proposals, "proposal")} waiting`}
                    </Facts>
                  </Item>
                ),
              )}
          </List>
        )}
      </Loaded>
      <More of={listed} />
    </Page>
  );
}
