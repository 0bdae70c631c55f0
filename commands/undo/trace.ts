import { isDeepStrictEqual as same } from "node:util";
import type { Identified } from "../../domain/entity.ts";
import { RunUndone } from "../../domain/undo/events.ts";
import type { PastCommit } from "../../readmodels/history/history.ts";
import { lastPosition } from "../../readmodels/history/last-position.ts";
import { Recollection } from "../../readmodels/history/recollection.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { subjectOf } from "./aspect.ts";
import { groupsOf } from "./groups.ts";
import type { Survey, Watch } from "./survey.ts";

/** One commit's change to the value of an aspect. */
export interface Shift {
  position: number;
  runId: string;
  /** The run that the commit undid, if it is an undo. */
  undid?: string;
  was: unknown;
  is: unknown;
}

/** An aspect that the run changed, with every change to it from the run's first on. */
export interface Trace extends Watch {
  before: Identified | undefined;
  shifts: Shift[];
}

/** Reads the commits of the subjects concerned, and none of the rest of the log. */
export async function tracesOf(survey: Survey, scope: Scope): Promise<Trace[]> {
  const last = await lastPosition(scope.world);
  const traces = [...survey.watches.values()].map(
    (watch): Trace => ({ ...watch, before: undefined, shifts: [] }),
  );
  const followed = traces.filter(({ founds }) => !founds);
  for (const group of groupsOf(followed, (trace) => `${subjectOf(trace)}/${trace.aspect.entity.kind}`))
    await follow(group, last, scope);
  return traces.filter(({ founds, shifts }) => founds || shifts.length > 0);
}

async function follow(group: [Trace, ...Trace[]], through: number, { history, world }: Scope) {
  const [first] = group;
  const byId = new Map(groupsOf(group, ({ id }) => id).map((traces) => [traces[0].id, traces]));
  const subject = subjectOf(first);
  const after = (first.positions[0] ?? 1) - 1;
  const recollection = new Recollection(history, first.aspect.entity, subject, (id) => byId.has(id));
  // What the run itself began has no earlier past, however long its thread's or its table's is.
  if (!group.every(({ begins }) => begins)) await recollection.advanceTo(after);

  for await (const commit of history.on(subject, { after, through })) {
    for (const [id, before] of recollection.apply(commit)) {
      for (const trace of byId.get(id) ?? []) {
        const { aspect, key, shifts } = trace;
        if (shifts.length === 0 && !trace.positions.includes(commit.position)) continue;
        const was = await aspect.value(before, key, world);
        const is = await aspect.value(recollection.states.get(id), key, world);
        if (same(was, is)) continue;
        if (shifts.length === 0) trace.before = before;
        shifts.push({ position: commit.position, runId: commit.run_id, undid: undoneBy(commit), was, is });
      }
    }
  }
}

const undoneBy = ({ events: [, second] }: PastCommit) =>
  second?.type === RunUndone.type ? `${second.data.undoneRunId}` : undefined;

/**
 * The change of another run that putting the aspect back would overwrite. Values are compared, so a change that
 * has itself been undone is in nobody's way.
 */
export function overwritten({ shifts }: Trace, { commands }: Survey): Shift | undefined {
  const target = shifts[0]?.was;
  let expected = target;
  let foreign: Shift[] = [];
  let rival: Shift | undefined;
  const meet = (found: unknown) => {
    if (same(found, target)) rival = undefined;
    else if (!same(found, expected)) rival = foreign.find(({ is }) => same(is, found));
    foreign = [];
  };
  for (const shift of shifts) {
    if (commands.has(shift.position)) {
      meet(shift.was);
      expected = shift.is;
    } else foreign.push(shift);
  }
  meet(shifts.at(-1)?.is);
  return rival;
}
