import Type from "typebox";
import { RunCancelled } from "../../domain/run/events.ts";
import { runIsOpen } from "../../domain/run/guards.ts";
import { Run } from "../../domain/run/state.ts";
import { Fields, Line, Time, Uuid } from "../../domain/schema.ts";
import { lineOrNull } from "../../domain/text.ts";
import { overseenRunSubject } from "../../readmodels/run/subject.ts";
import type { World } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

/** A run that has ended may still have open ones inside it. */
async function openWithin(run: Run, world: World): Promise<Run[]> {
  const open = [];
  for (
    let level = [run];
    level.length > 0;
    level = await world.find(Run, { parentId: level.map(({ id }) => id) })
  ) {
    for (const each of level) if (each.endedAt === null) open.push(each);
  }
  return open;
}

export const cancel = write({
  name: "run.cancel",
  summary: "Stop a run and the open runs inside it from writing any more. What they wrote stays.",
  routes: ["POST /v0/runs/:run/cancel"],
  access: "signed-in",
  input: Fields({ run: Uuid, reason: Type.Optional(Line(500)) }),
  output: Type.Object({ run_id: Uuid, ended_at: Time, cancelled: Type.Array(Uuid) }),
  on: { run: overseenRunSubject },
  guards: [runIsOpen],
  runOf: (run) => run.id,
  async decide({ input, subject: run }, { world, now }) {
    const reason = lineOrNull("reason", input.reason);
    const cancelled = (await openWithin(run, world)).map(({ id }) => id);
    return {
      events: cancelled.map((runId) => RunCancelled.of({ runId, reason })),
      answer: () => ({ run_id: run.id, ended_at: now, cancelled }),
    };
  },
});
