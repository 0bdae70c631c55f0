import sql from "sql-template-tag";
import { originOf } from "../../domain/commit.ts";
import { refuse } from "../../domain/errors.ts";
import { RunUndone } from "../../domain/undo/events.ts";
import { family } from "../../readmodels/audit/query.ts";
import type { Attempt } from "../../readmodels/audit/tables.ts";
import { commitsAt, type PastCommit } from "../../readmodels/history/history.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { nameOf, subjectOf, type Touch } from "./aspect.ts";
import { BOOKKEEPING, type Inverses } from "./inverse.ts";

/** An undo is one commit, and every other write waits while it is stored. */
export const tooLarge = (what: string) => refuse("UNDO_TOO_LARGE", `One undo takes back at most ${what}.`);

export interface Irreversible {
  position: number;
  command: string;
  subjects: string[];
  reason: string;
}

/** One aspect that a run may have changed, with the commits that may have. */
export interface Watch extends Touch {
  positions: number[];
  /** For a subject that the run made: another run that has worked on it since. */
  builtOnBy?: string;
}

/** What a run and its children did, as far as it has not been rolled back. */
export interface Survey {
  runId: string;
  /** Its commands, by position. */
  commands: Map<number, string>;
  watches: Map<string, Watch>;
  /** By the subjects that it made, the commits inside them that need no compensation of their own. */
  covered: Map<string, number[]>;
  irreversible: Irreversible[];
  /** Those of its commits that are undos. */
  undos: Map<number, { rolledBack: number[]; reinstated: number[] }>;
}

export async function surveyOf(runId: string, inverses: Inverses, scope: Scope): Promise<Survey> {
  const most = scope.settings.limits.undoChanges;
  const telling = [...inverses].flatMap(([type, inverse]) => (inverse === BOOKKEEPING ? [] : type));
  const standing = await scope.world.query<
    Pick<Attempt, "position" | "command" | "subjects"> & { tells: boolean }
  >(sql`
    select found.* from ${family(runId)}, lateral (
      select position, command, subjects, events::jsonb ?| ${telling}::text[] as tells from attempts
      where run_id = family.id and result = 'applied'
      order by position
      limit ${most + 1}
    ) as found
    order by position`);
  if (standing.length > most) throw tooLarge(`${most} commands (RIPLOG_MAX_UNDO_CHANGES)`);
  const survey: Survey = {
    runId,
    commands: new Map(standing.map(({ position, command }) => [position, command])),
    watches: new Map(),
    covered: new Map(),
    irreversible: [],
    undos: new Map(),
  };
  const wanted = standing.flatMap(({ position, tells }) => (tells ? position : []));
  for await (const commit of commitsAt(wanted, scope.history)) await take(commit, survey, inverses, scope);
  // The steps of an import are never read, however many rows they hold.
  for (const { position, subjects, tells } of standing)
    if (!tells) for (const subject in subjects) survey.covered.get(subject)?.push(position);
  return survey;
}

function touchesIn({ events, ...heading }: PastCommit, inverses: Inverses): Touch[] {
  return events.flatMap(({ type, data }) => {
    const inverse = inverses.get(type);
    return typeof inverse === "function" ? inverse(data, originOf(heading)) : [];
  });
}

async function take(commit: PastCommit, survey: Survey, inverses: Inverses, scope: Scope): Promise<void> {
  const { position, command, operator_id: operatorId } = commit;
  const reasons = new Set<string>();
  for (const { type, data } of commit.events) {
    const inverse = inverses.get(type);
    if (typeof inverse === "object") reasons.add(inverse.reason);
    if (type === RunUndone.type) survey.undos.set(position, data as Parameters<typeof RunUndone.of>[0]);
  }
  const touches = touchesIn(commit, inverses);
  if (touches.length > 0 && operatorId && operatorId !== scope.caller.operatorId)
    reasons.add("An operator did it, and only they may undo it.");
  else for (const touch of touches) await watch(touch, position, survey, inverses, scope);
  for (const reason of reasons)
    survey.irreversible.push({ position, command, subjects: Object.keys(commit.subjects), reason });
}

async function watch(touch: Touch, position: number, survey: Survey, inverses: Inverses, scope: Scope) {
  const subject = subjectOf(touch);
  const covering = !touch.aspect.grants && survey.covered.get(subject);
  const positions = covering || survey.watches.get(nameOf(touch))?.positions;
  if (positions) {
    if (positions.at(-1) !== position) positions.push(position);
    return;
  }
  const builtOnBy = touch.founds && (await builderOn(subject, position, survey, inverses, scope));
  if (touch.founds && !builtOnBy) survey.covered.set(subject, []);
  survey.watches.set(nameOf(touch), { ...touch, positions: [position], builtOnBy });
  const most = scope.settings.limits.undoChanges;
  if (survey.watches.size > most) throw tooLarge(`${most} changes (RIPLOG_MAX_UNDO_CHANGES)`);
}

/** The newest other run whose work on a subject still stands. An undo that stands has only taken work away. */
async function builderOn(subject: string, after: number, survey: Survey, inverses: Inverses, scope: Scope) {
  const later = await scope.world.query<{ position: number }>(sql`
    select position from attempt_tags join attempts using (position)
    where tag = ${subject} and position > ${after} and result = 'applied' and command <> 'undo'
    order by position`);
  const foreign = later.flatMap(({ position }) => (survey.commands.has(position) ? [] : position));
  let builder: string | undefined;
  for await (const commit of commitsAt(foreign, scope.history))
    if (touchesIn(commit, inverses).some((touch) => subjectOf(touch) === subject)) builder = commit.run_id;
  return builder;
}
