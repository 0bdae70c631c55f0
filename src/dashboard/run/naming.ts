import type { Output } from "../api/call.ts";
import { shortId } from "../ui/format.ts";

export type Run = Output<"replay">["run"];

export type Step = Output<"replay">["steps"][number];

/** The server's own labels end in an id, which is cut short. */
export const titleOf = ({ label, run_id }: Run) =>
  (label ?? `Run ${run_id}`).replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/, shortId);

/** How long it took, once it has ended. */
export function lengthOf({ started_at, ended_at }: Pick<Run, "started_at" | "ended_at">) {
  if (!ended_at) return undefined;
  const seconds = (Date.parse(ended_at) - Date.parse(started_at)) / 1000;
  if (seconds < 60) return seconds < 1 ? "under a second" : `${Math.round(seconds)} s`;
  return seconds < 3600 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
