import Type from "typebox";
import { event } from "../event.ts";
import { Count, Uuid } from "../schema.ts";

/** It stands in one commit with all the compensations, and names attempts by their positions. */
export const RunUndone = event("run.undone", {
  structure: {
    runId: Uuid,
    undoneRunId: Uuid,
    rolledBack: Type.Array(Count),
    /** What an undo that is now undone had rolled back. */
    reinstated: Type.Array(Count),
  },
  content: { reason: Type.String() },
});
