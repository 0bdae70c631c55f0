import type { Guard } from "../guard.ts";
import type { Run } from "./state.ts";

export const runIsOpen: Guard<Run> = {
  code: "RUN_ENDED",
  holds: "The run is open.",
  blocks: (run) =>
    run.endedAt !== null &&
    `Run ${run.id} ${run.status === "cancelled" ? "was cancelled" : "ended"} at ${run.endedAt}.`,
};
