import type { Static } from "typebox";
import { Artifact } from "../../domain/artifact/state.ts";
import { Version } from "../../domain/artifact/version.ts";
import type { Identified } from "../../domain/entity.ts";
import { aliasOf } from "../account/subject.ts";
import type { PastCommit } from "../history/history.ts";
import { Recollection } from "../history/recollection.ts";
import type { Scope } from "../scope.ts";
import { gatesOf, type Named, subjectOf, type Touch, touchesOf } from "./shown.ts";
import { type Change, dataView, differences, type Step } from "./view.ts";

const EVENTS_PER_STEP = 100;
const EVENTS_PER_PAGE = 1000;

const shownEvents = ({ events }: PastCommit) => events.slice(0, EVENTS_PER_STEP);

const nameOf = (touch: Touch) => `${subjectOf(touch)}/${touch.kind}:${touch.id}`;

/** The first of these commits, as many as fit a page, each with what it did as far as `scope` may see it today. */
export async function stepsOf(commits: PastCommit[], scope: Scope): Promise<Static<typeof Step>[]> {
  let events = 0;
  const page = commits.filter((commit) => {
    events += shownEvents(commit).length;
    return events <= EVENTS_PER_PAGE;
  });
  const replay = new Replay(page, scope);
  const steps = [];
  for (const commit of page) steps.push(await replay.step(commit));
  return steps;
}

/** Walks each subject's commits once for a whole page, and holds only the entities that the page touches. */
class Replay {
  readonly #touched: Set<string>;
  readonly #recollections = new Map<string, Recollection<Identified>>();
  readonly #visible = new Map<string, boolean>();

  constructor(
    page: PastCommit[],
    private readonly scope: Scope,
  ) {
    this.#touched = new Set(page.flatMap(shownEvents).flatMap(touchesOf).map(nameOf));
  }

  async step(commit: PastCommit): Promise<Static<typeof Step>> {
    const events = [];
    for (const event of shownEvents(commit)) {
      const gates = gatesOf(event);
      let shown = gates.length > 0;
      for (const gate of gates) shown &&= await this.#maySee(gate);
      events.push({ type: event.type, data: shown ? dataView(event.data) : null, erased: event.erased });
    }
    return {
      position: commit.position,
      run_id: commit.run_id,
      occurred_at: commit.occurred_at,
      actor: commit.actor,
      account_id: commit.account_id,
      account_alias: await aliasOf(this.scope.world, commit.account_id),
      command: commit.command,
      result: commit.error ? "refused" : "applied",
      error: commit.error ?? null,
      events,
      changes: await this.#changesBy(commit),
      omitted_events: commit.events.length - events.length,
    };
  }

  async #changesBy(commit: PastCommit): Promise<Static<typeof Change>[]> {
    const touches = new Map(
      shownEvents(commit)
        .flatMap(touchesOf)
        .map((touch) => [nameOf(touch), touch]),
    );
    const stateOf = (touch: Touch) => this.#recollectionOf(touch).states.get(touch.id);
    const recollections = new Set([...touches.values()].map((touch) => this.#recollectionOf(touch)));
    for (const recollection of recollections) await recollection.advanceTo(commit.position - 1);
    const earlier = [...touches.values()].map((touch) => ({ touch, before: stateOf(touch) }));
    for (const recollection of recollections) recollection.apply(commit);

    const changes: Static<typeof Change>[] = [];
    for (const { touch, before } of earlier) {
      const after = stateOf(touch);
      const fields = differences(before, after);
      if (fields.length === 0) continue;
      const visible = await this.#maySee(touch);
      if (visible && touch.entity === Artifact && before)
        fields.push(...(await this.#rewritten(before, after)));
      const change = before ? (after ? "changed" : "deleted") : "created";
      changes.push({
        kind: touch.kind,
        id: touch.id,
        subject: subjectOf(touch),
        change,
        fields: visible ? fields : null,
      });
    }
    return changes;
  }

  /** An artifact's text is in its versions, and how it changed is what a reader looks for first. */
  async #rewritten(...states: (Identified | undefined)[]) {
    const [before, after] = await Promise.all(
      states.map(async (state) => {
        const id = (state as Artifact | undefined)?.currentVersionId;
        return { content: id ? (await this.scope.world.get(Version, id))?.text : null };
      }),
    );
    return differences(before, after);
  }

  #recollectionOf(touch: Touch): Recollection<Identified> {
    const { entity, kind } = touch;
    const name = `${subjectOf(touch)}/${kind}`;
    const recollection =
      this.#recollections.get(name) ??
      new Recollection(this.scope.history, entity, subjectOf(touch), (id) =>
        this.#touched.has(nameOf({ ...touch, id })),
      );
    this.#recollections.set(name, recollection);
    return recollection;
  }

  async #maySee(named: Named): Promise<boolean> {
    const name = subjectOf(named);
    const visible =
      this.#visible.get(name) ?? (await named.subject.find(named.subjectId, this.scope)) !== undefined;
    this.#visible.set(name, visible);
    return visible;
  }
}
