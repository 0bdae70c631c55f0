import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { write } from "../api/queries.ts";
import { Action } from "../ui/button.tsx";
import { Empty } from "../ui/loaded.tsx";
import { Badge, Section } from "../ui/page.tsx";
import type { Surface } from "./bridge.ts";

const LISTS = [
  ["errors", "Error", "bad"],
  ["blockedNetworkAttempts", "Blocked", "bad"],
  ["accessibility", "Accessibility", "warn"],
  ["overflow", "Overflow", "warn"],
  ["warnings", "Warning", "warn"],
] as const;

/** What the server's browser last found. */
export function Checks({
  surface: { publicId, lastValidation, changedSinceValidation },
}: {
  surface: Surface;
}) {
  const [skipped, setSkipped] = useState<string>();
  const validate = async () =>
    setSkipped((await write("surface.validate", { surface: publicId })).validationSkipped);
  const findings = LISTS.flatMap(([list, label, tone]) =>
    (lastValidation?.[list] ?? []).map((finding) => ({ ...finding, label, tone })),
  );
  return (
    <Section
      title={changedSinceValidation ? "Found in an earlier revision" : "Findings"}
      actions={<Action label="Validate now" run={validate} />}
    >
      {skipped && <p role="alert">{skipped}</p>}
      {!lastValidation && <Empty title="It has not been validated" />}
      {lastValidation && findings.length === 0 && <Empty icon={CircleCheck} title="Nothing was found" />}
      {findings.length > 0 && (
        <ul className="list findings">
          {findings.map(({ label, tone, message, url, metadata }) => (
            <li key={`${label} ${message} ${url}`} className="item">
              <Badge tone={tone}>{label}</Badge>
              <div className="item-text">
                {message}
                <div className="item-detail">{metadata ? `Line ${metadata.location.lineNumber}` : url}</div>
              </div>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
