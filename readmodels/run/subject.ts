import { Run } from "../../domain/run/state.ts";
import type { Subject } from "../subject.ts";

/** Only the account that opened a run sees it, and so only that account can write in it. */
export const runSubject: Subject<Run> = {
  kind: "run",
  missing: "RUN_NOT_FOUND",
  async find(id, { world, caller }) {
    const run = await world.get(Run, id);
    return run?.accountId === caller.accountId ? run : undefined;
  },
  id: (run) => run.id,
};
