import Type from "typebox";
import { principalOf } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { RunEnded, RunStarted } from "../../domain/run/events.ts";
import { runIsOpen } from "../../domain/run/guards.ts";
import { Run } from "../../domain/run/state.ts";
import { Fields, Line, Matching, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { lineOrNull } from "../../domain/text.ts";
import { runSubject } from "../../readmodels/run/subject.ts";
import { write } from "../operation.ts";
import { cancel } from "./cancel.ts";

const start = write({
  name: "run.start",
  summary: "Open a run for writes to join. One opened inside another is its child.",
  routes: ["POST /v0/runs"],
  access: "signed-in",
  input: Fields({ label: Type.Optional(Line(200)) }),
  output: Type.Object({ run_id: Uuid, parent_run_id: Nullable(Uuid), label: Nullable(Type.String()) }),
  opensRun: true,
  async decide({ input }, { world, caller, mint, runId: parentId }) {
    if (!principalOf(caller)) throw refuse("FORBIDDEN", "A run belongs to an account or to an operator.");
    const runId = mint.id();
    const mountId = (parentId && (await world.get(Run, parentId))?.mountId) || undefined;
    const label = lineOrNull("label", input.label);
    return {
      opens: runId,
      events: [RunStarted.of({ runId, accountId: caller.accountId, parentId, mountId, label })],
      answer: () => ({ run_id: runId, parent_run_id: parentId, label }),
    };
  },
});

const end = write({
  name: "run.end",
  summary: "Close a run, so that no more writes can join it.",
  routes: ["POST /v0/runs/:run/end"],
  access: "signed-in",
  input: Fields({
    run: Uuid,
    exit_code: Type.Optional(
      Type.Integer({ minimum: 0, maximum: 2 ** 32, description: "How its program ended." }),
    ),
    signal: Type.Optional(Matching(/^SIG[A-Z0-9]{1,12}$/, "a signal's name, such as SIGTERM")),
  }),
  output: Type.Object({ run_id: Uuid, ended_at: Time }),
  on: { run: runSubject },
  guards: [runIsOpen],
  explains: ["run"],
  runOf: (run) => run.id,
  decide: ({ input, subject: run }, { now }) => ({
    events: [RunEnded.of({ runId: run.id, exitCode: input.exit_code, signal: input.signal })],
    answer: () => ({ run_id: run.id, ended_at: now }),
  }),
});

export const runWrites = [start, end, cancel];
