import type { Commit } from "../../domain/commit.ts";
import type { Entity, Identified } from "../../domain/entity.ts";
import type { NewEvent, Origin } from "../../domain/event.ts";
import type { Projecting } from "../../projections/projection.ts";
import { model } from "../model.ts";
import type { Entities, States } from "../state/entities.ts";
import { Changes } from "./changes.ts";
import type { Kept } from "./model.ts";

/**
 * Applies a batch of events in memory, over entities that it leaves untouched. The writer and replay
 * both go through it, which is why they arrive at the same rows.
 */
export class Fold {
  readonly changes = new Changes();
  /** The entities that the batch has loaded or changed, as they stand now. */
  readonly states: States = new Map();

  constructor(private readonly entities: Entities) {}

  /** Fetches, a query for each kind at most, the entities that `events` will change. */
  async load(events: NewEvent[]): Promise<void> {
    const wanted = new Map<Kept, Set<string>>();
    const created = new Set<string>();
    for (const { type, data } of events) {
      for (const { kept, transition } of model.event(type).transitions) {
        const id = transition.id(data);
        const name = `${kept.table.name}:${id}`;
        if (transition.creates) created.add(name);
        else if (!this.of(kept).has(id) && !created.has(name))
          wanted.set(kept, (wanted.get(kept) ?? new Set()).add(id));
      }
    }
    for (const [kept, ids] of wanted) {
      for (const state of await this.entities.load(kept, [...ids])) this.of(kept).set(state.id, state);
    }
  }

  /** Applies one commit's events, which `load` has seen, and answers the subjects that they touched. */
  apply(events: NewEvent[], origin: Origin): Commit["subjects"] {
    const subjects: Commit["subjects"] = {};
    const context: Projecting = { ...origin, rows: this.changes, touched: this.#touched };
    for (const { type, data } of events) {
      const { transitions, reactions } = model.event(type);
      for (const { kept, transition } of transitions) {
        const { entity, table } = kept;
        const id = transition.id(data);
        const before = this.of(kept).get(id) ?? undefined;
        const after = transition.evolve(before, data, origin);
        this.of(kept).set(id, after);
        if (!after) this.changes.remove(table, { id });
        else if (transition.creates) this.changes.insert(table, after);
        else this.changes.put(table, after);
        const known = after ?? before;
        if (entity.owner && known) subjects[`${entity.kind}:${id}`] = entity.owner(known);
      }
      for (const { react } of reactions) react(data, context);
    }
    return subjects;
  }

  /** Projects the commit itself, once its events have been applied. */
  finish(commit: Commit): void {
    for (const project of model.onCommit) project(commit, this.changes);
  }

  of(kept: Kept): Map<string, Identified | null> {
    let states = this.states.get(kept);
    if (!states) {
      states = new Map();
      this.states.set(kept, states);
    }
    return states;
  }

  readonly #touched = <State extends Identified>(entity: Entity<State>, id: string): State => {
    const state = this.of(model.kept(entity)).get(id);
    if (!state) throw new Error(`The event did not touch ${entity.kind} ${id}`);
    return state as State;
  };
}
