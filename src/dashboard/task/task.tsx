import { useParams } from "wouter";
import type { Output } from "../api/call.ts";
import { EVERY_ACCOUNT, useRead, write } from "../api/queries.ts";
import { QuestionPanel } from "../needs/question.tsx";
import { Action } from "../ui/button.tsx";
import { Ask } from "../ui/dialog.tsx";
import { TextArea } from "../ui/form.tsx";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Badge, Page, Section } from "../ui/page.tsx";
import { Facts } from "../ui/panel.tsx";
import { Status } from "../ui/status.tsx";
import { SubjectLink } from "../ui/subject.tsx";
import { Time } from "../ui/time.tsx";
import { Attempts } from "./attempts.tsx";
import { Criteria } from "./criteria.tsx";
import { Files } from "./files.tsx";
import "./task.css";

type Task = Output<"task.show">;

const BACK = { href: "/operator/tasks", label: "Tasks" };

export default function TaskPage() {
  const { task: id = "" } = useParams();
  const shown = useRead("task.show", { task: id, all: true }, EVERY_ACCOUNT);
  const task = shown.data;
  return (
    <Page
      title={task?.title ?? "Task"}
      back={BACK}
      about={task && <About task={task} />}
      actions={task && <Steering task={task} />}
    >
      <Loaded from={shown}>
        {(found) => (
          <>
            {found.status === "needs_you" && <QuestionPanel task={found} onItsPage />}
            <Brief task={found} />
            {found.runs > 0 && <Attempts task={id} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

const About = ({ task }: { task: Task }) => (
  <>
    <Status of={task.status} />
    <Facts>
      <SubjectLink subject={`mount:${task.mount_id}`} label="its mount" />
      <Time at={task.created_at} />
      {`revision ${task.revision}`}
      {task.status !== "done" && `${count(task.attempts_left, "attempt")} left`}
      {task.parent_id && <SubjectLink subject={`task:${task.parent_id}`} label="part of another task" />}
      {task.waiting_on.map((id) => (
        <span key={id}>
          waits for <SubjectLink subject={`task:${id}`} />
        </span>
      ))}
    </Facts>
  </>
);

function Steering({ task: { id: task, status, revision } }: { task: Task }) {
  const steer = (name: "task.pause" | "task.resume" | "task.cancel" | "task.retry") => () =>
    write(name, { task, expected_revision: revision }, EVERY_ACCOUNT);
  if (status === "failed" || status === "cancelled")
    return <Action label="Retry" run={steer("task.retry")} />;
  if (status === "done")
    return (
      <Ask
        label="Reopen"
        submit="Queue it again"
        run={({ note }) => write("task.reopen", { task, note }, EVERY_ACCOUNT)}
      >
        <TextArea label="What should change" name="note" hint="Its results so far are kept." />
      </Ask>
    );
  return (
    <>
      <Ask
        label="Add a note"
        submit="Add it"
        run={({ text = "" }) => write("task.input", { task, kind: "note", text }, EVERY_ACCOUNT)}
      >
        <TextArea label="Note" name="text" hint="It becomes a part of the brief." required />
      </Ask>
      {status !== "needs_you" && (
        <Action
          label={status === "paused" ? "Resume" : "Pause"}
          run={steer(status === "paused" ? "task.resume" : "task.pause")}
        />
      )}
      <Ask label="Cancel the task" submit="Call it off" grave run={steer("task.cancel")}>
        <p>A worker that has it loses its claim. You can retry it later.</p>
      </Ask>
    </>
  );
}

const Brief = ({ task: { id, instructions, acceptance, inputs, messages } }: { task: Task }) => (
  <Section title="Brief">
    <div className="card stack">
      <p className="written" dir="auto">
        {instructions}
      </p>
      <Criteria of={acceptance} />
      <Files task={id} pins={inputs} />
      {messages.map(({ kind, text, from_person, created_at }) => (
        <div key={`${kind} ${created_at}`}>
          <small className="actions">
            <Badge>{kind}</Badge> from {from_person ? "a person" : "an agent"}, <Time at={created_at} />
          </small>
          <p className="written" dir="auto">
            {text}
          </p>
        </div>
      ))}
    </div>
  </Section>
);
