import { ListChecks, OctagonPause, Plus } from "lucide-react";
import { useLocation, useParams, useRoute } from "wouter";
import { call, type Output } from "../api/call.ts";
import { useRead, write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Checklist } from "../audit/explain.tsx";
import { BreakerPanel } from "../needs/breaker.tsx";
import { Schedules } from "../schedule/schedules.tsx";
import { Sought } from "../shell/sought.tsx";
import { Ask, DialogButton } from "../ui/dialog.tsx";
import { Field, TextArea, type Values } from "../ui/form.tsx";
import { Page } from "../ui/page.tsx";
import { Facts, Notice } from "../ui/panel.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";
import { Context } from "./context.tsx";
import { Memory } from "./memory.tsx";
import { Policy } from "./policy.tsx";
import { Workflows } from "./workflows.tsx";
import "./mount.css";

type Shown = Output<"agent.show-mount">;

const VIEWS = [
  { tab: "context", label: "Context", View: Context },
  { tab: "memory", label: "Memory", View: Memory },
  { tab: "tables", label: "Workflow tables", View: Workflows },
  { tab: "schedules", label: "Schedules", View: Schedules },
  { tab: "policy", label: "Policy", View: Policy },
];

export default function MountPage() {
  const { mount = "" } = useParams();
  return (
    <Sought
      from={useRead("agent.show-mount", { mount })}
      as={(account) => call("agent.show-mount", { mount }, { account })}
    >
      {(shown) => <Mount {...shown} />}
    </Sought>
  );
}

function Mount({ mount, imprint }: Shown) {
  const { id, name, imprintSlug, teamSlug, createdAt, detachedAt } = mount;
  const first = useRoute("/operator/workflows/*")[0] ? "tables" : "context";
  const [chosen = first] = useParameter("tab");
  const View = VIEWS.find(({ tab }) => tab === chosen)?.View ?? Context;
  const breaker = useRead("breakers", {}).data?.breakers.find(({ subject }) => subject === `mount:${id}`);
  return (
    <Page
      title={name ? `${imprintSlug}:${name}` : imprintSlug}
      back={{ href: "/operator/mounts", label: "Mounts" }}
      about={
        <Facts>
          {teamSlug ? `Mount of the team ${teamSlug}` : "Personal mount"}
          {detachedAt ? "its agent is gone" : `version ${imprint.publishedVersion}`}
          <Time at={createdAt} />
        </Facts>
      }
      actions={<Actions mount={id} stopped={!!breaker} />}
    >
      {breaker && <BreakerPanel breaker={breaker} />}
      {mount.drifted && <Drift mount={mount} imprint={imprint} />}
      <Tabs tabs={Object.fromEntries(VIEWS.map(({ tab, label }) => [tab === first ? "" : tab, label]))} />
      <View mount={id} />
    </Page>
  );
}

function Actions({ mount, stopped }: { mount: string; stopped: boolean }) {
  const { operator, account } = useSession() ?? {};
  const [, navigate] = useLocation();
  async function ask({ instructions = "" }: Values) {
    navigate(`/operator/tasks/${(await write("task.create", { mount, instructions })).id}`);
  }
  return (
    <>
      <DialogButton label="Explain" title="Can it be loaded?" icon={ListChecks} tone="quiet">
        {() => <Checklist subject={`mount:${mount}`} account={account?.agent_id} />}
      </DialogButton>
      {operator && !stopped && (
        <Ask
          label="Stop"
          title="Open this mount's breaker?"
          icon={OctagonPause}
          submit="Stop it"
          grave
          run={({ reason = "" }) => write("open-breaker", { mount, reason })}
        >
          <p>It makes no effect, load, claim or write until an operator clears the breaker.</p>
          <Field label="Reason" name="reason" maxLength={500} required />
        </Ask>
      )}
      <Ask label="New task" icon={Plus} submit="Queue it" run={ask}>
        <TextArea label="Instructions" name="instructions" hint="The first line is its title." required />
      </Ask>
    </>
  );
}

const Drift = ({ mount, imprint }: Pick<Shown, "mount" | "imprint">) => (
  <Notice tone="warn">
    <p>
      <strong>It has drifted.</strong> It runs version {imprint.publishedVersion} of its agent, and its
      baseline is version {mount.imprintVersionAtCreate}.
    </p>
    <Ask
      label="Rebaseline"
      submit={`Accept version ${imprint.publishedVersion}`}
      run={({ reason = "" }) => write("rebaseline", { mount: mount.id, reason })}
    >
      <Field label="Reason" name="reason" maxLength={500} hint="It stays in the audit." required />
    </Ask>
  </Notice>
);
