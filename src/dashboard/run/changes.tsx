import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { worthTelling } from "../../../domain/run/telling.ts";
import { reading } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Facts } from "../ui/panel.tsx";
import { SubjectLink } from "../ui/subject.tsx";
import { Diff } from "../viewers/diff.tsx";
import type { Step } from "./naming.ts";
import { Shift } from "./shift.tsx";

type Change = Step["changes"][number];

const AT_FIRST = 4;

/** What follows from a new version or row, which is shown itself. */
const DERIVED =
  /^(revision|lastVersion|currentVersionId|versionCount|rowCount|last[A-Z]\w*|\w*[bB]ytes|mimeType)$/;

const valueIn = ({ fields }: Change, name: string) => fields?.find(({ field }) => field === name)?.after;

const toldOf = ({ change, fields }: Change) =>
  worthTelling(change, fields ?? []).filter(({ field }) => !DERIVED.test(field));

/** What one command changed. Where it shows no change, its events say what happened. */
export function Changes({ step: { changes, events } }: { step: Step }) {
  const [all, setAll] = useState(false);
  const told = changes.filter(
    (each) => each.kind !== "run" && (each.change !== "changed" || !each.fields || toldOf(each).length > 0),
  );
  if (told.length === 0)
    return events.length > 0 && <small>{[...new Set(events.map(({ type }) => type))].join(", ")}</small>;
  return (
    <div className="changes">
      {told.slice(0, all ? undefined : AT_FIRST).map((change) => (
        <ChangeView key={`${change.kind} ${change.id}`} change={change} />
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

function ChangeView({ change }: { change: Change }) {
  const { kind, id, subject, fields } = change;
  const version = kind === "version" && change.change === "created" && valueIn(change, "version");
  const told = toldOf(change).filter(({ field }) => !version || field === "description");
  return (
    <div className="stack">
      <Facts>
        <strong>{version ? `Added version ${version}` : `${change.change} ${kind}`}</strong>
        {fields ? <SubjectLink subject={subject} /> : "gone, or not yours to see"}
      </Facts>
      {told.length > 0 && (
        <dl className="fields">
          {told.map(({ field, before, after }) => (
            <Shift key={field} name={field} from={before} to={after} />
          ))}
        </dl>
      )}
      {Number(version) > 1 && <VersionDiff artifact={`${valueIn(change, "artifactId")}`} version={id} />}
    </div>
  );
}

/** Two versions never change, so their difference is not read again with each commit. */
function VersionDiff(input: { artifact: string; version: string }) {
  const diff = useQuery({
    ...reading("artifact.diff", input),
    staleTime: "static",
    gcTime: 0,
    refetchInterval: false,
  });
  return <Loaded from={diff}>{({ payload }) => payload && <Diff payload={payload} />}</Loaded>;
}
