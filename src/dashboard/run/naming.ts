import { useQuery } from "@tanstack/react-query";
import type { Output } from "../api/call.ts";
import { EVERY_ACCOUNT, ONCE, reading } from "../api/queries.ts";
import { shortId } from "../ui/format.ts";

export type Run = Output<"replay">["run"];

export type Step = Output<"replay">["steps"][number];

const LAST_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** The server's own labels end in an id. A task's gives way to its title, and any other is cut short. */
export function useNaming(run: Run | undefined) {
  const label = run ? (run.label ?? `Run ${run.run_id}`) : "Run";
  const [id = ""] = LAST_ID.exec(label) ?? [];
  const { data: task } = useQuery({
    ...reading("task.show", { task: id }, EVERY_ACCOUNT),
    ...ONCE,
    enabled: label === `Task ${id}`,
  });
  return { title: task ? `Task: ${task.title}` : label.replace(LAST_ID, shortId), task: task?.id };
}

/** How long it took, once it has ended. */
export function lengthOf({ started_at, ended_at }: Pick<Run, "started_at" | "ended_at">) {
  if (!ended_at) return undefined;
  const seconds = (Date.parse(ended_at) - Date.parse(started_at)) / 1000;
  if (seconds < 60) return seconds < 1 ? "under a second" : `${Math.round(seconds)} s`;
  return seconds < 3600 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
