import type { Sql } from "sql-template-tag";
import type { Entity, Identified } from "../../domain/entity.ts";
import type { Db, Matching, World } from "../../readmodels/scope.ts";
import { model } from "../model.ts";
import type { Kept } from "../projector/model.ts";
import { type Entities, type Match, matches, type States } from "./entities.ts";

const NOTHING = new Map<string, Identified | null>();

/** The committed state, under whatever a batch has changed in memory. */
export class LayeredWorld implements World {
  constructor(
    private readonly entities: Entities,
    private readonly db: Db,
    private readonly pending: States = new Map(),
    /** Is told of an entity that was fetched, and that no cache will hold. */
    private readonly onUncached?: (kept: Kept, state: Identified) => void,
  ) {}

  query<Row>(statement: Sql): Promise<Row[]> {
    return this.db.query(statement);
  }

  async get<State extends Identified>(entity: Entity<State>, id: string): Promise<State | undefined> {
    const kept = model.kept(entity);
    const pending = this.#pendingOf(kept).get(id);
    if (pending !== undefined) return (pending ?? undefined) as State | undefined;
    const state = await this.entities.get(kept, id);
    if (state && !kept.cached) this.onUncached?.(kept, state);
    return state as State | undefined;
  }

  async all<State extends Identified>(entity: Entity<State>, ids: string[]): Promise<Map<string, State>> {
    const kept = model.kept(entity);
    const pending = this.#pendingOf(kept);
    const stored = await this.entities.load(
      kept,
      ids.filter((id) => !pending.has(id)),
    );
    const states = [...stored, ...ids.flatMap((id) => pending.get(id) ?? [])] as State[];
    return new Map(states.map((state) => [state.id, state]));
  }

  async one<State extends Identified>(
    entity: Entity<State>,
    match: Partial<State>,
  ): Promise<State | undefined> {
    const kept = model.kept(entity);
    const [pending] = this.#pendingMatches(kept, match);
    if (pending) return pending as State;
    const stored = await this.entities.one(kept, match);
    return stored && !this.#pendingOf(kept).has(stored.id) ? (stored as State) : undefined;
  }

  async find<State extends Identified>(entity: Entity<State>, match: Matching<State>): Promise<State[]> {
    const kept = model.kept(entity);
    const stored = await this.entities.select(kept, match);
    const unchanged = stored.filter((state) => !this.#pendingOf(kept).has(state.id));
    return [...unchanged, ...this.#pendingMatches(kept, match)] as State[];
  }

  #pendingOf(kept: Kept) {
    return this.pending.get(kept) ?? NOTHING;
  }

  #pendingMatches(kept: Kept, match: Match): Identified[] {
    return [...this.#pendingOf(kept).values()].flatMap((state) =>
      state && matches(state, match) ? [state] : [],
    );
  }
}
