import { MessageCircleQuestion } from "lucide-react";
import type { Output } from "../api/call.ts";
import { EVERY_ACCOUNT, write } from "../api/queries.ts";
import { Form, TextArea, type Values } from "../ui/form.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Facts, Panel } from "../ui/panel.tsx";
import { SubjectLink } from "../ui/subject.tsx";
import { Time } from "../ui/time.tsx";
import { settled } from "./settled.ts";
import { useWhole } from "./waiting.ts";

/** The answer names the run that asked, so it cannot be taken for the answer to a later question. */
export function QuestionPanel({
  task,
  onItsPage,
}: {
  task: Output<"task.list">["tasks"][number];
  onItsPage?: boolean;
}) {
  const whole = useWhole("task.show", { task: task.id }, task.runs);
  async function answer({ text = "" }: Values) {
    const run = whole.data?.latest_run?.run_id;
    await write("task.input", { task: task.id, kind: "answer", text, run }, EVERY_ACCOUNT);
    settled("Answered. The task is queued again.");
  }
  return (
    <Panel
      icon={MessageCircleQuestion}
      tone="warn"
      title={onItsPage ? "Its worker asks" : task.title}
      about={
        <Facts>
          {!onItsPage && <SubjectLink subject={`task:${task.id}`} label="A question on this task" />}
          <Time at={task.updated_at} />
        </Facts>
      }
    >
      <Loaded from={whole}>
        {({ question }) => (
          <Form submit="Answer" run={answer}>
            <p className="written" dir="auto">
              {question}
            </p>
            <TextArea label="Your answer" name="text" rows={2} required />
          </Form>
        )}
      </Loaded>
    </Panel>
  );
}
