import { History } from "lucide-react";
import { lazy } from "react";
import type { Input } from "../api/call.ts";
import { EVERY_ACCOUNT, usePages } from "../api/queries.ts";
import { whoDid } from "../audit/who.ts";
import { Item, List } from "../ui/list.tsx";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Facts } from "../ui/panel.tsx";
import { Status } from "../ui/status.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";
import { lengthOf, type Run, useNaming } from "./naming.ts";

const Usage = lazy(() => import("./usage.tsx"));

export default function Runs() {
  const [tab] = useParameter("tab");
  return (
    <Page title="Runs" about="Each unit of work, with what it changed and what it was refused.">
      <Tabs tabs={{ "": "All", open: "Open", failed: "Failed", usage: "Activity and usage" }} />
      {tab === "usage" ? (
        <Usage />
      ) : (
        <RunList status={tab === "open" || tab === "failed" ? tab : undefined} />
      )}
    </Page>
  );
}

function RunList({ status }: Pick<Input<"run.list">, "status">) {
  const listed = usePages(
    "run.list",
    { status },
    ({ next_cursor: cursor }) => cursor && { cursor },
    EVERY_ACCOUNT,
  );
  const none = (
    <Empty icon={History} title={`No ${status ?? ""} runs`}>
      A session, a task's attempt and <code>rip run exec</code> each open one. Single writes are in the audit.
    </Empty>
  );
  return (
    <>
      <Loaded from={listed}>
        {(pages) => (
          <List empty={none}>
            {pages
              .flatMap(({ runs }) => runs)
              .map((run) => (
                <RunItem key={run.run_id} run={run} />
              ))}
          </List>
        )}
      </Loaded>
      <More of={listed} />
    </>
  );
}

function RunItem({ run }: { run: Run }) {
  return (
    <Item
      icon={History}
      href={`/operator/runs/${run.run_id}`}
      title={useNaming(run).title}
      badges={<Status of={run.status} />}
      aside={<Time at={run.started_at} />}
    >
      <Facts>
        {whoDid(run)}
        {lengthOf(run)}
        {run.parent_run_id && "inside another run"}
        {run.reason}
      </Facts>
    </Item>
  );
}
