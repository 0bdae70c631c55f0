import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { Output } from "../api/call.ts";
import { EVERY_ACCOUNT, useRead, write } from "../api/queries.ts";
import { DialogButton } from "../ui/dialog.tsx";
import { Check, Field, Form, type Values } from "../ui/form.tsx";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/panel.tsx";
import { SubjectLink } from "../ui/subject.tsx";
import { toast } from "../ui/toast.tsx";
import type { Run } from "./naming.ts";
import { Shift } from "./shift.tsx";

export const Undo = ({ run }: { run: Run }) => (
  <DialogButton label="Undo" title="Undo this run" icon={Undo2}>
    {() => <Previewed run={run} />}
  </DialogButton>
);

function Previewed({ run: { run_id: run, status } }: { run: Run }) {
  const [, navigate] = useLocation();
  async function undo({ reason = "", skip }: Values) {
    const { run_id, counts } = await write("undo", { run, reason, skip_conflicts: !!skip }, EVERY_ACCOUNT);
    toast(`Took back ${count(counts.changes, "change")}. This is the undo's own run.`);
    navigate(`/operator/runs/${run_id ?? run}`);
  }
  return (
    <Loaded from={useRead("undo.preview", { run }, EVERY_ACCOUNT)}>
      {(preview) => (
        <div className="stack preview">
          {status === "open" && (
            <Notice tone="warn">The run is still open, and an undo does not stop it.</Notice>
          )}
          <Preview {...preview} />
          {preview.counts.changes === 0 ? (
            <p>There is nothing that an undo could put back.</p>
          ) : (
            <Form submit={`Undo ${count(preview.counts.changes, "change")}`} tone="danger" run={undo}>
              <Field
                label="Reason"
                name="reason"
                maxLength={500}
                hint="An undo can itself be undone."
                required
              />
              {preview.counts.conflicts > 0 && (
                <Check label="Leave what conflicts as it is, and undo the rest" name="skip" required />
              )}
            </Form>
          )}
        </div>
      )}
    </Loaded>
  );
}

/** The values of a `version` are ids, and its action says more than they would. */
const Preview = ({ changes, conflicts, irreversible, counts }: Output<"undo.preview">) => (
  <>
    <Part title="Will be put back" total={counts.changes}>
      {changes.map(({ subject, kind, id, aspect, action, name, from, to }) => (
        <li key={`${kind} ${id} ${aspect}`}>
          <strong>{name ?? kind}</strong>{" "}
          <span className="muted" title={subject}>
            {action}
          </span>
          {aspect !== "version" && (
            <dl className="fields">
              <Shift name={aspect} from={from} to={to} />
            </dl>
          )}
        </li>
      ))}
    </Part>
    <Part title="In conflict" total={counts.conflicts}>
      {conflicts.map(({ kind, id, aspect, message, run_id }) => (
        <li key={`${kind} ${id} ${aspect}`}>
          {message} {run_id && <SubjectLink subject={`run:${run_id}`} label="See that run" />}
        </li>
      ))}
    </Part>
    <Part title="Cannot be taken back" total={counts.irreversible}>
      {irreversible.map(({ position, command, reason }) => (
        <li key={`${position} ${reason}`}>
          <strong>{command}</strong> <span className="muted">{reason}</span>
        </li>
      ))}
    </Part>
  </>
);

const Part = ({ title, total, children }: { title: string; total: number; children: ReactNode[] }) =>
  total > 0 && (
    <section>
      <h3>{title}</h3>
      <ul className="changes">
        {children}
        {total > children.length && (
          <li className="muted">And {(total - children.length).toLocaleString()} more.</li>
        )}
      </ul>
    </section>
  );
