import { Hammer } from "lucide-react";
import { lazy, Suspense } from "react";
import type { Output } from "../api/call.ts";
import { EVERY_ACCOUNT, usePages, write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { lengthOf } from "../run/naming.ts";
import { Contained } from "../shell/contained.tsx";
import { Action } from "../ui/button.tsx";
import { Ask } from "../ui/dialog.tsx";
import { Select, TextArea, type Values } from "../ui/form.tsx";
import { count, dollars } from "../ui/format.ts";
import { Loaded, More } from "../ui/loaded.tsx";
import { Badge } from "../ui/page.tsx";
import { Facts, Notice, Panel } from "../ui/panel.tsx";
import { Status } from "../ui/status.tsx";
import { SubjectLink } from "../ui/subject.tsx";
import { Time } from "../ui/time.tsx";
import { Files } from "./files.tsx";

type Attempt = Output<"task.runs">["runs"][number];

const Markdown = lazy(() => import("../viewers/markdown.tsx"));

const VERDICTS = { accepted: "Accepted", needs_changes: "Needs changes", rejected: "Rejected" };

export function Attempts({ task }: { task: string }) {
  const listed = usePages(
    "task.runs",
    { task, limit: 5 },
    ({ next_cursor: cursor }) => cursor && { cursor },
    EVERY_ACCOUNT,
  );
  return (
    <>
      <Loaded from={listed}>
        {(pages) =>
          pages.flatMap(({ runs }) => runs).map((each) => <AttemptPanel key={each.run_id} attempt={each} />)
        }
      </Loaded>
      <More of={listed} />
    </>
  );
}

/** Its result, its delivery and its verdict stand apart, since none implies another. */
function AttemptPanel({ attempt }: { attempt: Attempt }) {
  const { task_id: task, run_id: run, ending, disposition, late, usage, verdict } = attempt;
  const result = usePages(
    "task.result",
    { task, run },
    ({ next_offset: offset }) => !!offset && { offset },
    EVERY_ACCOUNT,
  );
  const text = result.data?.map((page) => page.text ?? "").join("");
  const delivery = Object.entries(result.data?.[0]?.delivery ?? {}).filter(([, amount]) => amount > 0);
  const tokens = (usage?.input_tokens ?? 0) + (usage?.output_tokens ?? 0);
  return (
    <Panel
      icon={Hammer}
      title={`Attempt ${attempt.number}`}
      badges={
        <>
          <Status of={disposition ?? ending ?? "running"} />
          {late && <Badge tone="warn">late</Badge>}
        </>
      }
      about={
        <Facts>
          <Time at={attempt.started_at} />
          {lengthOf(attempt)}
          {tokens > 0 && count(tokens, "token")}
          {!!usage?.cost_usd && dollars(usage.cost_usd)}
          {delivery.map(([status, amount]) => `${count(amount, "effect")} ${status}`)}
          <SubjectLink subject={`run:${run}`} label="timeline" />
        </Facts>
      }
      actions={disposition && <Judge attempt={attempt} />}
    >
      <Loaded from={result}>
        {() => text && ending !== "asked" && <Result text={text} markdown={ending === "completed"} />}
      </Loaded>
      {result.hasNextPage && <Action label="Read on" tone="quiet" run={() => result.fetchNextPage()} />}
      <Files task={task} pins={attempt.artifacts} />
      {verdict && (
        <Notice>
          <p className="written">
            <strong>Verdict</strong> <Status of={verdict.verdict} /> {verdict.note}
          </p>
        </Notice>
      )}
    </Panel>
  );
}

/** It can be read as it was written until its viewer is there, and also if that cannot show it. */
function Result({ text, markdown }: { text: string; markdown: boolean }) {
  const plain = <p className="written">{text}</p>;
  if (!markdown) return plain;
  return (
    <Contained fallback={plain}>
      <Suspense fallback={plain}>
        <Markdown text={text} />
      </Suspense>
    </Contained>
  );
}

function Judge({ attempt: { task_id: task, run_id: run, verdict } }: { attempt: Attempt }) {
  const judge = (values: Values) =>
    write("task.outcome", { task, run, verdict: values.verdict as keyof typeof VERDICTS, note: values.note });
  if (!useSession()?.operator)
    return <small>A verdict takes an operator's login. This one has the account's rights only.</small>;
  return (
    <Ask
      label={verdict ? "Change the verdict" : "Give a verdict"}
      tone={verdict ? undefined : "primary"}
      submit="Record it"
      run={judge}
    >
      <Select label="Verdict" name="verdict" defaultValue={verdict?.verdict ?? ""} required>
        <option value="">Choose one</option>
        {Object.entries(VERDICTS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      <TextArea
        label="Note"
        name="note"
        defaultValue={verdict?.note ?? ""}
        hint="A verdict does not queue the task again. Reopen it for that."
      />
    </Ask>
  );
}
