import { Check, X } from "lucide-react";
import { WhyRefused } from "../audit/refusal.tsx";
import { whoDid } from "../audit/who.ts";
import { count } from "../ui/format.ts";
import { Badge } from "../ui/page.tsx";
import { Facts } from "../ui/panel.tsx";
import { Changes } from "./changes.tsx";
import type { Step } from "./naming.ts";

export const Timeline = ({ steps }: { steps: Step[] }) => (
  <ol className="timeline">
    {steps.map((step) => (
      <li key={step.position}>
        <span className={step.error ? "emblem bad" : "emblem"}>{step.error ? <X /> : <Check />}</span>
        <div className="stack">
          <StepHeading step={step} />
          <Changes step={step} />
          {step.omitted_events > 0 && <small>And {count(step.omitted_events, "more event")}.</small>}
        </div>
      </li>
    ))}
  </ol>
);

export function StepHeading({ step }: { step: Step }) {
  const { command, error, position, occurred_at, events } = step;
  return (
    <header className="step">
      <h2>{command}</h2>
      {error && <Badge tone="bad">refused: {error}</Badge>}
      {events.some(({ erased }) => erased) && <Badge>content erased</Badge>}
      {error && <WhyRefused position={position} />}
      <Facts>
        {whoDid(step)}
        <time dateTime={occurred_at}>{new Date(occurred_at).toLocaleTimeString()}</time>
        {`#${position}`}
      </Facts>
    </header>
  );
}
