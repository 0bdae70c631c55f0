import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { worthTelling } from "../../../domain/run/telling.ts";
import { ONCE, reading } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Facts } from "../ui/panel.tsx";
import { partsOf, SubjectLink } from "../ui/subject.tsx";
import { Diff } from "../viewers/diff.tsx";
import type { Step } from "./naming.ts";
import { Shift } from "./shift.tsx";

type Change = Step["changes"][number];

const AT_FIRST = 4;

/** What follows from a new version or row, which is shown itself. */
const DERIVED = /^(revision|currentVersionId|versionCount|rowCount|last[A-Z]\w*|\w*[bB]ytes|mimeType)$/;

const valueIn = ({ fields }: Change, name: string) => fields?.find(({ field }) => field === name)?.after;

/** An artifact's new content is shown as the difference that its version makes. */
const toldOf = ({ kind, change, fields }: Change) =>
  worthTelling(change, fields ?? []).filter(
    ({ field }) =>
      !DERIVED.test(field) && !(kind === "artifact" && change === "changed" && field === "content"),
  );

/** What one command changed. Where it shows no change, its events say what happened. */
export function Changes({ step: { changes, events } }: { step: Step }) {
  const [all, setAll] = useState(false);
  const told = changes.filter(
    (each) => each.kind !== "run" && (each.change !== "changed" || !each.fields || toldOf(each).length > 0),
  );
  const happened = new Set(events.map(({ type }) => type).filter((type) => !type.startsWith("run.")));
  if (told.length === 0) return happened.size > 0 && <small>{[...happened].join(", ")}</small>;
  return (
    <div className="changes">
      {told.slice(0, all ? undefined : AT_FIRST).map((change) => (
        <ChangeView
          key={`${change.kind} ${change.id}`}
          change={change}
          erased={events.some(({ erased }) => erased)}
        />
      ))}
      {!all && told.length > AT_FIRST && (
        <Button
          label={`Show ${count(told.length - AT_FIRST, "more change")}`}
          tone="quiet"
          onClick={() => setAll(true)}
        />
      )}
    </div>
  );
}

function ChangeView({ change, erased }: { change: Change; erased: boolean }) {
  const { kind, id, subject, fields } = change;
  const version = kind === "version" && change.change === "created" && valueIn(change, "version");
  const told = toldOf(change).filter(({ field }) => !version || field === "description");
  return (
    <div className="stack">
      <Facts>
        <strong>{version ? `Added version ${version}` : `${change.change} ${kind}`}</strong>
        {fields ? <Named subject={subject} /> : "gone, or not yours to see"}
      </Facts>
      {told.length > 0 && (
        <dl className="fields">
          {told.map(({ field, before, after }) => (
            <Shift key={field} name={field} from={before} to={after} />
          ))}
        </dl>
      )}
      {Number(version) > 1 && !erased && (
        <VersionDiff artifact={`${valueIn(change, "artifactId")}`} version={id} />
      )}
    </div>
  );
}

function Named({ subject }: { subject: string }) {
  const { kind, id } = partsOf(subject);
  const found = useQuery({
    ...reading("artifact.get", { artifact: id }),
    ...ONCE,
    enabled: kind === "artifact",
  });
  return <SubjectLink subject={subject} label={found.data?.title} />;
}

function VersionDiff(input: { artifact: string; version: string }) {
  const diff = useQuery({ ...reading("artifact.diff", input), ...ONCE });
  return <Loaded from={diff}>{({ payload }) => payload && <Diff payload={payload} />}</Loaded>;
}
