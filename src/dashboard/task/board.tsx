import { Link, useLocation } from "wouter";
import type { Input } from "../api/call.ts";
import { EVERY_ACCOUNT, usePages } from "../api/queries.ts";
import { useMountStatuses } from "../mount/statuses.ts";
import { Schedules } from "../schedule/schedules.tsx";
import { Loaded, More } from "../ui/loaded.tsx";
import { Badge, Page } from "../ui/page.tsx";
import { Facts } from "../ui/panel.tsx";
import { Status } from "../ui/status.tsx";
import { Tabs, useParameter } from "../ui/tabs.tsx";
import { Time } from "../ui/time.tsx";
import "./task.css";

const COLUMNS = [
  ["upcoming", "Upcoming"],
  ["working", "Working"],
  ["attention", "Needs attention"],
  ["finished", "Finished"],
] as const;

export default function Board() {
  const [, navigate] = useLocation();
  const [mount, hrefWith] = useParameter("mount");
  const [tab] = useParameter("tab");
  const mounts = useMountStatuses(EVERY_ACCOUNT).data?.flatMap((page) => page.mounts) ?? [];
  const names = new Map(
    mounts.map(({ id, mount: name, account, team }) => [id, `${name} (${team ?? account})`]),
  );
  return (
    <Page
      title="Tasks"
      about="Work that was handed to a mount, newest first."
      wide
      actions={
        <select
          aria-label="Mount"
          value={mount ?? ""}
          onChange={({ target }) => navigate(hrefWith(target.value))}
        >
          <option value="">Every mount</option>
          {[...names].map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      }
    >
      <Tabs tabs={{ "": "Board", schedules: "Schedules" }} />
      {tab === "schedules" ? (
        <Schedules mount={mount} names={names} />
      ) : (
        <div className="board">
          {COLUMNS.map(([section, title]) => (
            <Column key={section} title={title} input={{ section, mount }} names={names} />
          ))}
        </div>
      )}
    </Page>
  );
}

function Column({
  title,
  input,
  names,
}: {
  title: string;
  input: Input<"task.list">;
  names: Map<string, string>;
}) {
  const listed = usePages(
    "task.list",
    input,
    ({ next_cursor: cursor }) => cursor && { cursor },
    EVERY_ACCOUNT,
  );
  const tasks = listed.data?.flatMap((page) => page.tasks) ?? [];
  return (
    <section aria-label={title}>
      <header className="actions">
        <h2>{title}</h2>
        {listed.data && <Badge>{`${tasks.length}${listed.hasNextPage ? "+" : ""}`}</Badge>}
      </header>
      <Loaded from={listed}>
        {() =>
          tasks.map(({ id, title: name, status, mount_id, updated_at }) => (
            <Link key={id} href={`/operator/tasks/${id}`} className="card">
              <strong>{name}</strong>
              <Facts>
                {names.get(mount_id)}
                <Time at={updated_at} />
              </Facts>
              <Status of={status} />
            </Link>
          ))
        }
      </Loaded>
      <More of={listed} />
    </section>
  );
}
