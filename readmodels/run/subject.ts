import { principalOf } from "../../domain/caller.ts";
import { Run } from "../../domain/run/state.ts";
import type { Subject } from "../subject.ts";

/** Only the account or operator that opened a run sees it, and so nobody else can write in it. */
export const runSubject: Subject<Run> = {
  kind: "run",
  missing: "RUN_NOT_FOUND",
  async find(id, { world, caller }) {
    const run = await world.get(Run, id);
    return run && principalOf(run) === principalOf(caller) ? run : undefined;
  },
  id: (run) => run.id,
};
