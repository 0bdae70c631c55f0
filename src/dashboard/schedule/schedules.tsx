import { CalendarClock } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { Output } from "../api/call.ts";
import { EVERY_ACCOUNT, usePages, write } from "../api/queries.ts";
import { Action } from "../ui/button.tsx";
import { Ask, DialogButton } from "../ui/dialog.tsx";
import { Check } from "../ui/form.tsx";
import { count } from "../ui/format.ts";
import { Empty, Loaded, More } from "../ui/loaded.tsx";
import { Facts, Notice, Panel } from "../ui/panel.tsx";
import { Status } from "../ui/status.tsx";
import { SubjectLink } from "../ui/subject.tsx";
import { Time } from "../ui/time.tsx";
import { Terms } from "./terms.tsx";

type Schedule = Output<"schedule.list">["schedules"][number];

const SKIPPED: Record<NonNullable<Schedule["last_skipped"]>, string> = {
  busy: "the task before it was unfinished",
  breaker_open: "its account's breaker was open",
  access_lost: "its account had lost the mount",
  mount_detached: "the mount's agent is gone",
};

/** Those of one mount, or of all. `names` are the mounts' by id, where a schedule should say whose it is. */
export function Schedules({ mount, names }: { mount?: string; names?: Map<string, string> }) {
  const [ended, setEnded] = useState(false);
  const listed = usePages(
    "schedule.list",
    { mount, include_done: ended },
    ({ next_cursor: cursor }) => cursor && { cursor },
    { ...EVERY_ACCOUNT, keep: true },
  );
  return (
    <>
      <Loaded from={listed}>
        {(pages) =>
          pages[0]?.schedules.length ? (
            pages
              .flatMap(({ schedules }) => schedules)
              .map((each) => (
                <SchedulePanel key={each.id} schedule={each} mount={names?.get(each.mount_id)} />
              ))
          ) : (
            <Empty icon={CalendarClock} title="Nothing is scheduled">
              <code>rip task create --schedule</code> proposes a task that comes again.
            </Empty>
          )
        }
      </Loaded>
      <More of={listed} />
      <Check label="Also show those that have ended" onChange={({ target }) => setEnded(target.checked)} />
    </>
  );
}

function SchedulePanel({ schedule, mount }: { schedule: Schedule; mount?: string }) {
  const { title, status, time_zone, next_dates, fired, last_task_id, last_skipped } = schedule;
  return (
    <Panel
      icon={CalendarClock}
      title={title}
      badges={<Status of={status} />}
      about={
        <Facts>
          {`${schedule.schedule} (${time_zone})`}
          {mount && <SubjectLink subject={`mount:${schedule.mount_id}`} label={mount} />}
          {status === "active" && next_dates[0] && (
            <span>
              next <Time at={next_dates[0]} />
            </span>
          )}
          {fired > 0 && `${count(fired, "task")} so far`}
          {last_task_id && <SubjectLink subject={`task:${last_task_id}`} label="the latest" />}
        </Facts>
      }
      actions={<Steering {...schedule} />}
    >
      {schedule.proposal_status === "pending" && (
        <Notice tone="warn">
          <p>{status === "proposed" ? "It waits" : "A change to it waits"} for an operator's approval.</p>
          <Link href="/operator/needs-you">See the proposal</Link>
        </Notice>
      )}
      {last_skipped && <Notice>Its last date was skipped, because {SKIPPED[last_skipped]}.</Notice>}
    </Panel>
  );
}

function Steering({ id, title, status }: Schedule) {
  const steer = (name: "schedule.pause" | "schedule.resume" | "schedule.cancel") => () =>
    write(name, { id }, EVERY_ACCOUNT);
  return (
    <>
      <DialogButton label="Details" title={title} tone="quiet">
        {() => <Terms id={id} />}
      </DialogButton>
      {(status === "active" || status === "paused") && (
        <Action
          label={status === "paused" ? "Resume" : "Pause"}
          run={steer(status === "paused" ? "schedule.resume" : "schedule.pause")}
        />
      )}
      {status !== "finished" && status !== "cancelled" && (
        <Ask
          label="Remove"
          title={`Remove ${title}?`}
          submit="Remove it"
          grave
          run={steer("schedule.cancel")}
        >
          <p>It never fires again, and cannot be resumed. The tasks that it has made go on.</p>
        </Ask>
      )}
    </>
  );
}
