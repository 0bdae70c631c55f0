import { Ban } from "lucide-react";
import { lazy, useEffect } from "react";
import { Link, useParams } from "wouter";
import { useSupervised } from "../api/accounts.ts";
import { EVERY_ACCOUNT, usePages, useRead, write } from "../api/queries.ts";
import { actAs, useSession } from "../api/session.ts";
import { whoDid } from "../audit/who.ts";
import { Ask } from "../ui/dialog.tsx";
import { Field } from "../ui/form.tsx";
import { count } from "../ui/format.ts";
import { Loaded, Loading, More } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Facts, Notice } from "../ui/panel.tsx";
import { Status } from "../ui/status.tsx";
import { SubjectLink } from "../ui/subject.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";
import { lengthOf, type Run, useNaming } from "./naming.ts";
import { Timeline } from "./timeline.tsx";
import { Undo } from "./undo.tsx";
import "./run.css";

const TimeTravel = lazy(() => import("./travel.tsx"));

const BACK = { href: "/operator/runs", label: "Runs" };

export default function RunPage() {
  const { run = "" } = useParams();
  const shown = useRead("run.show", { run }, EVERY_ACCOUNT);
  const { title, task } = useNaming(shown.data);
  const ready = useAccountOf(shown.data);
  if (!shown.data || !ready)
    return (
      <Page title="Run" back={BACK}>
        <Loaded from={shown}>{() => <Loading />}</Loaded>
      </Page>
    );
  const { status, commands, started_at, exit_code, signal, reason, parent_run_id } = shown.data;
  const total = (of: "applied" | "refused") => commands.reduce((sum, each) => sum + each[of], 0);
  return (
    <Page
      title={title}
      back={BACK}
      about={
        <>
          <Status of={status} />
          <Facts>
            {whoDid(shown.data)}
            <Time at={started_at} />
            {lengthOf(shown.data)}
            {`${total("applied").toLocaleString()} applied`}
            {total("refused") > 0 && count(total("refused"), "refusal")}
            {signal ?? (!!exit_code && `exit code ${exit_code}`)}
            {task && <SubjectLink subject={`task:${task}`} label="its task" />}
            {parent_run_id && <SubjectLink subject={`run:${parent_run_id}`} label="inside another run" />}
            {reason}
          </Facts>
        </>
      }
      actions={
        <>
          {status === "open" && <Cancel run={run} />}
          <Undo run={shown.data} />
        </>
      }
    >
      <RolledBack run={run} />
      <Tabs tabs={{ "": "Timeline", time: "Through time" }} />
      <Steps run={run} />
    </Page>
  );
}

/** What a run touched is read with its account's rights, and that account's stream keeps the page live. */
function useAccountOf(run: Run | undefined): boolean {
  const chosen = useSession()?.account?.agent_id;
  const supervised = useSupervised();
  const other = supervised.data?.find(({ agent_id }) => agent_id === run?.account_id && agent_id !== chosen);
  useEffect(() => other && actAs(other), [other]);
  return !other && !supervised.isLoading;
}

function Steps({ run }: { run: string }) {
  const [tab] = useParameter("tab");
  const replay = usePages(
    "replay",
    { run },
    ({ next_cursor: cursor }) => cursor && { cursor },
    EVERY_ACCOUNT,
  );
  const View = tab === "time" ? TimeTravel : Timeline;
  return (
    <>
      <Loaded from={replay}>{(pages) => <View steps={pages.flatMap(({ steps }) => steps)} />}</Loaded>
      <More of={replay} />
    </>
  );
}

const RolledBack = ({ run }: { run: string }) =>
  !!useRead("audit", { run, result: "rolled_back", limit: 1 }, EVERY_ACCOUNT).data?.attempts.length && (
    <Notice tone="warn">
      <p>Changes of this run have been undone.</p>
      <Link href={`/audit?run=${run}&result=rolled_back`}>See which</Link>
    </Notice>
  );

const Cancel = ({ run }: { run: string }) => (
  <Ask
    label="Cancel the run"
    icon={Ban}
    submit="Stop its writes"
    grave
    run={({ reason }) => write("run.cancel", { run, reason }, EVERY_ACCOUNT)}
  >
    <p>Its next writes are refused. Its program is not killed, and nothing is taken back.</p>
    <Field label="Reason" name="reason" maxLength={500} />
  </Ask>
);
