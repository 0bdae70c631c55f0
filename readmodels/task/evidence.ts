import sql from "sql-template-tag";
import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { pageOfText } from "../../domain/file/page.ts";
import { Count, Fields, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { hasStatus } from "../approval/reads.ts";
import { family } from "../audit/query.ts";
import { Paging, USUAL_PAGE } from "../file/text-page.ts";
import { read } from "../operation.ts";
import { Tally, tallyOf } from "../run/reads.ts";
import { causedIn, Delivery, deliveryOf, EffectView, effectsOf } from "./effects.ts";
import { FileView, fileView } from "./pins.ts";
import { resolveRun, startedRun, TaskReference } from "./subject.ts";
import { TaskRunView, taskRunView } from "./view.ts";

const MOST_EFFECTS = 1000;

const InRun = {
  task: TaskReference,
  run: Type.Optional(Type.With(Uuid, { description: "The latest, unless given." })),
};

export const evidence = read({
  name: "task.evidence",
  summary:
    "Show what the log holds of a task's run: its commands, effects and files. What is absent did not succeed.",
  routes: ["GET /v0/tasks/:task/evidence"],
  access: "signed-in",
  input: Fields(InRun),
  output: Type.Object({
    ...TaskRunView.properties,
    brief_changed: Type.Boolean({ description: "The brief has been revised since the run was given it." }),
    commands: Type.Array(Tally),
    effects: Type.Array(EffectView, {
      description: `The first ${MOST_EFFECTS}. \`delivery\` counts them all.`,
    }),
    delivery: Delivery,
    awaiting_decision: Type.Array(Uuid, { description: "Its proposals that an operator has yet to decide." }),
    files: Type.Array(FileView),
  }),
  async handle(input, scope) {
    const { world } = scope;
    const found = await resolveRun(input, scope);
    const run = startedRun(found);
    const effects = await effectsOf(run, world);
    const proposals = await world.query<{ id: string }>(sql`
      select id from proposals
      where mount_id = ${run.mountId} and ${hasStatus("pending", scope.now)}
        and run_id in (select id from ${family(run.id)})
      order by id`);
    return {
      ...taskRunView(run),
      brief_changed: run.revision !== found.task.revision,
      commands: await tallyOf(run.id, world),
      effects: effects.slice(0, MOST_EFFECTS),
      delivery: deliveryOf(effects),
      awaiting_decision: proposals.map(({ id }) => id),
      files: await Promise.all(run.artifacts.map((each) => fileView(each, world))),
    };
  },
});

interface Sent {
  args: { to: string | string[]; cc?: string | string[]; subject: string; body?: string; html?: string };
  status: Type.Static<typeof EffectView>["status"];
  started_at: string;
}

export const email = read({
  name: "task.email",
  summary: "Read a page of a mail that a task's run sent. Its id is that of the effect in the evidence.",
  routes: ["GET /v0/tasks/:task/emails/:email"],
  access: "signed-in",
  input: Fields({ ...InRun, email: Uuid, offset: Paging.offset, max_chars: Paging.maxChars }),
  output: Type.Object({
    id: Uuid,
    status: EffectView.properties.status,
    to: Type.Array(Type.String()),
    cc: Type.Array(Type.String()),
    subject: Type.String(),
    started_at: Time,
    body: Type.String(),
    offset: Count,
    next_offset: Nullable(Count),
    complete: Type.Boolean(),
  }),
  async handle({ email: id, offset = 0, max_chars = USUAL_PAGE, ...input }, scope) {
    const run = startedRun(await resolveRun(input, scope));
    const [sent] = await scope.world.query<Sent>(sql`
      select request -> 'args' as args, coalesce(status, 'pending') as status, started_at
      from effects left join effect_outcomes using (mount_id, id)
      where ${causedIn(run)} and id = ${id} and kind = 'tool'
        and request -> 'args' -> 'to' is not null and request -> 'args' -> 'subject' is not null`);
    if (!sent) throw refuse("NOT_FOUND", `Run ${run.id} sent no mail ${id}.`);
    const { args, ...rest } = sent;
    const { text: body, nextOffset } = await pageOfText([args.body ?? args.html ?? ""], offset, max_chars);
    const headers = { to: [args.to].flat(), cc: [args.cc ?? []].flat(), subject: args.subject };
    return { id, ...rest, ...headers, body, offset, next_offset: nextOffset, complete: nextOffset === null };
  },
});
