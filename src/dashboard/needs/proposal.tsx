import { Stamp } from "lucide-react";
import { legible } from "../../../domain/approval/legible.ts";
import type { Output } from "../api/call.ts";
import { write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Ask } from "../ui/dialog.tsx";
import { Check, Field, type Values } from "../ui/form.tsx";
import { nameOf } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Badge } from "../ui/page.tsx";
import { Facts, Panel } from "../ui/panel.tsx";
import { SubjectLink } from "../ui/subject.tsx";
import { Time } from "../ui/time.tsx";
import { settled } from "./settled.ts";
import { useWhole } from "./waiting.ts";
import "../viewers/viewers.css";

type Proposal = Output<"approval.show">;

/** Of any kind. Nothing of the request is folded away, and there is no button until it is on the page. */
export function ProposalPanel({ heading }: { heading: Output<"candidates">["proposals"][number] }) {
  const { id, summary, kind, revision, mount, mount_id, account_id, account_alias, run_id } = heading;
  const whole = useWhole("approval.show", { proposal: id }, revision);
  const mayDecide = useSession()?.operator;
  return (
    <Panel
      icon={Stamp}
      tone="accent"
      title={summary}
      badges={<Badge>{kind}</Badge>}
      about={
        <Facts>
          <span>Proposed by {nameOf({ agent_id: account_id, alias: account_alias })}</span>
          <SubjectLink subject={`mount:${mount_id}`} label={`mount ${mount}`} />
          <SubjectLink subject={`run:${run_id}`} label="its run" />
          <Time at={heading.created_at} />
          <span>
            expires <Time at={heading.expires_at} />
          </span>
        </Facts>
      }
      actions={mayDecide && whole.data && <Decisions proposal={whole.data} />}
    >
      <Loaded from={whole}>{({ request }) => <pre className="plain">{legible(request)}</pre>}</Loaded>
    </Panel>
  );
}

function Decisions({ proposal: { id, revision, summary, request } }: { proposal: Proposal }) {
  const deciding =
    (decision: "approve" | "decline") =>
    async ({ reason }: Values) => {
      const input = { proposal: id, decision, expected_revision: revision, reason };
      const { status, outcome } = await write("approval.decide", input);
      const went = outcome ? ` Outcome: ${outcome.status.replace("_", " ")}. ${outcome.message ?? ""}` : "";
      settled(
        `The proposal is ${status}.${went}`,
        outcome?.status === "failed" || outcome?.status === "unknown",
      );
    };
  const reason = (
    <Field label="Reason" name="reason" maxLength={500} hint="Optional. It goes in the audit." />
  );
  return (
    <>
      <Ask label="Decline" title="Decline this proposal?" submit="Decline it" grave run={deciding("decline")}>
        <p className="written">{summary}</p>
        {reason}
      </Ask>
      <Ask
        label="Approve"
        tone="primary"
        title="Approve this proposal?"
        submit={`Approve revision ${revision}`}
        run={deciding("approve")}
      >
        <p>Exactly this is carried out, with its account's rights.</p>
        <pre className="plain">{legible(request)}</pre>
        {/* Without it, an Enter that is held down would open this dialog and send it too. */}
        <Check label="I have read all of it" required />
        {reason}
      </Ask>
    </>
  );
}
