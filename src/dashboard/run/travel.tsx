import { Clock } from "lucide-react";
import { useState } from "react";
import type { Column } from "../../../domain/table/column.ts";
import { reading, useRead } from "../api/queries.ts";
import { Rows } from "../table/rows.tsx";
import { Button } from "../ui/button.tsx";
import { Empty, Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { partsOf } from "../ui/subject.tsx";
import { Content } from "../viewers/content.tsx";
import type { Step } from "./naming.ts";
import { StepHeading } from "./timeline.tsx";

const MOST_SHOWN = 6;

/** The artifacts that the steps touched and that can be seen, each with the position from which it exists. */
function artifactsIn(steps: Step[]): [string, number][] {
  const since = new Map<string, number>();
  for (const { position, changes } of steps)
    for (const { kind, change, subject, fields } of changes) {
      const whole = partsOf(subject);
      if (whole.kind !== "artifact" || !fields) continue;
      since.set(
        whole.id,
        kind === "artifact" && change === "created" ? position : (since.get(whole.id) ?? 0),
      );
    }
  return [...since];
}

/** The run's artifacts and tables as they stood before it, and after each of its steps. */
export default function TimeTravel({ steps }: { steps: Step[] }) {
  const [chosen, setChosen] = useState<number>();
  const [shown, setShown] = useState(MOST_SHOWN);
  const place = chosen ?? steps.length;
  const step = steps[place - 1];
  const at = step?.position ?? (steps[0]?.position ?? 1) - 1;
  const artifacts = artifactsIn(steps);
  if (artifacts.length === 0)
    return <Empty icon={Clock} title="These steps changed no artifact or table that you can see" />;
  return (
    <>
      <div className="card slider">
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={step ? `After step ${place}, ${step.command}` : "Before the run"}
          max={steps.length}
          value={place}
          onChange={({ target }) => setChosen(target.valueAsNumber)}
        />
        {step ? <StepHeading step={step} /> : <h2 className="step">Before the run</h2>}
      </div>
      {artifacts
        .slice(0, shown)
        .map(([artifact, since]) => since <= at && <Past key={artifact} artifact={artifact} at={`${at}`} />)}
      {artifacts.every(([, since]) => since > at) && <Empty title="Nothing that the run made exists yet" />}
      {artifacts.length > shown && (
        <div className="more">
          <Button label="Show more artifacts" onClick={() => setShown(shown + MOST_SHOWN)} />
        </div>
      )}
    </>
  );
}

function Past({ artifact, at }: { artifact: string; at: string }) {
  return (
    <Loaded from={useRead("artifact.get", { artifact, at }, { keep: true })}>
      {(found) => (
        <Section title={found.title}>
          {found.currentVersionId && found.type !== "table" ? (
            <div className="card">
              <Content artifact={found} version={found.currentVersionId} />
            </div>
          ) : (
            <Rows
              label={found.title}
              columns={(found.metadata?.schema ?? []) as Column[]}
              read={(query) => reading("table.rows", { artifact, at, ...query })}
            />
          )}
        </Section>
      )}
    </Loaded>
  );
}
