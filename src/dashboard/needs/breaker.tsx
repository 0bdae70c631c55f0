import { OctagonPause } from "lucide-react";
import type { Output } from "../api/call.ts";
import { write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Ask } from "../ui/dialog.tsx";
import { Field, type Values } from "../ui/form.tsx";
import { shortId } from "../ui/format.ts";
import { Facts, Panel } from "../ui/panel.tsx";
import { partsOf, SubjectLink } from "../ui/subject.tsx";
import { Time } from "../ui/time.tsx";
import { settled } from "./settled.ts";

type Breaker = Output<"breakers">["breakers"][number];

const CAUSES: Record<Breaker["cause"], string> = {
  budget: "Past a budget",
  failed_effects: "Its effects keep failing",
  loop: "A loop between agents",
  operator: "Stopped by an operator",
};

export function BreakerPanel({
  breaker: { subject, label, cause, reason, opened_at },
}: {
  breaker: Breaker;
}) {
  const { kind, id } = partsOf(subject);
  const name = label ?? shortId(id);
  async function clear(values: Values) {
    await write("clear-breaker", { [kind]: id, reason: values.reason ?? "" });
    settled(`The ${kind} can work again.`);
  }
  const clearing = (
    <Ask label="Clear the breaker" title={`Let ${name} work again?`} submit="Clear it" run={clear}>
      <Field label="Reason" name="reason" maxLength={500} hint="It stays in the audit." required />
    </Ask>
  );
  return (
    <Panel
      icon={OctagonPause}
      tone="bad"
      title={`The ${kind} ${name} is stopped`}
      about={
        <Facts>
          {CAUSES[cause]}
          <SubjectLink subject={subject} label={name} />
          <Time at={opened_at} />
        </Facts>
      }
      actions={useSession()?.operator && clearing}
    >
      <p className="written">{reason}</p>
    </Panel>
  );
}
