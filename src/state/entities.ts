import DataLoader from "dataloader";
import { LRUCache } from "lru-cache";
import sql, { join, raw } from "sql-template-tag";
import type { Identified } from "../../domain/entity.ts";
import { isUuid } from "../../domain/schema.ts";
import type { Db } from "../../readmodels/scope.ts";
import { columnName } from "../../readmodels/table.ts";
import type { Kept } from "../projector/model.ts";

/** Entities by kind and id. Null is one that has ended. */
export type States = Map<Kept, Map<string, Identified | null>>;

export type Match = Record<string, unknown>;

export const matches = (state: Identified, match: Match) =>
  Object.entries(match).every(([field, value]) => [value].flat().includes(Reflect.get(state, field)));

const CACHE_CHARACTERS = 32 * 1024 * 1024;

/** Loads entities from their read-model rows, and keeps the recently used ones. */
export class Entities {
  readonly #cache = new LRUCache<string, Identified>({
    maxSize: CACHE_CHARACTERS,
    sizeCalculation: (state) => JSON.stringify(state).length,
  });
  /** Which entity last had a unique value. A hint is checked on use, so none is ever invalidated. */
  readonly #hints = new LRUCache<string, string>({ max: 20_000 });
  readonly #loaders = new Map<Kept, DataLoader<string, Identified | undefined>>();
  /** Rises with every change, so that a row which was read before one is not cached after it. */
  #epoch = 0;

  constructor(private readonly db: Db) {}

  async get(kept: Kept, id: string): Promise<Identified | undefined> {
    return this.#cache.get(nameOf(kept, id)) ?? this.#loaderOf(kept).load(id);
  }

  async load(kept: Kept, ids: string[]): Promise<Identified[]> {
    const cached = ids.map((id) => this.#cache.get(nameOf(kept, id)));
    const missed = ids.filter((_, index) => !cached[index]);
    const loaded = missed.length > 0 ? await this.#fetch(kept, missed) : [];
    return [...cached.filter((state) => state !== undefined), ...loaded];
  }

  async one(kept: Kept, match: Match): Promise<Identified | undefined> {
    const hint = nameOf(kept, JSON.stringify(match));
    const hinted = this.#cache.get(nameOf(kept, this.#hints.get(hint) ?? ""));
    if (hinted && matches(hinted, match)) return hinted;
    const [found] = await this.#fill(kept, match);
    if (found && kept.cached) this.#hints.set(hint, found.id);
    return found;
  }

  /** The rows that have these values. An array stands for any of its values. */
  async select({ table }: Kept, match: Match): Promise<Identified[]> {
    const conditions = [];
    for (const [field, value] of Object.entries(match)) {
      const column = raw(`"${columnName(field)}"`);
      const fits = (each: unknown) => Reflect.get(table.columns, field) !== "uuid" || isUuid(`${each}`);
      if (value === null) conditions.push(sql`${column} is null`);
      else if (Array.isArray(value)) conditions.push(sql`${column} = any(${value.filter(fits)})`);
      else if (!fits(value)) return [];
      else conditions.push(sql`${column} = ${value}`);
    }
    return this.db.query(
      sql`select ${table.fields} from ${raw(table.name)} where ${join(conditions, " and ")}`,
    );
  }

  /** Takes in what a committed batch left. */
  keep(states: States): void {
    this.#epoch += 1;
    for (const [kept, byId] of states) {
      if (!kept.cached) continue;
      for (const [id, state] of byId) this.#cache.set(nameOf(kept, id), state ?? undefined);
    }
  }

  evict(kept: Kept, id: string): void {
    this.#epoch += 1;
    this.#cache.delete(nameOf(kept, id));
  }

  clear(): void {
    this.#epoch += 1;
    this.#cache.clear();
  }

  /** Those that are missed at once, as for the rows of a page, are fetched by one query. */
  #loaderOf(kept: Kept) {
    const fetch = async (ids: readonly string[]) => {
      const found = new Map((await this.#fetch(kept, ids)).map((state) => [state.id, state]));
      return ids.map((id) => found.get(id));
    };
    const loader = this.#loaders.get(kept) ?? new DataLoader(fetch, { cache: false });
    this.#loaders.set(kept, loader);
    return loader;
  }

  /** A list is planned anew each time, where the plan for one id is kept. */
  #fetch(kept: Kept, ids: readonly string[]): Promise<Identified[]> {
    const distinct = [...new Set(ids)];
    return this.#fill(kept, { id: distinct.length === 1 ? distinct[0] : distinct });
  }

  async #fill(kept: Kept, match: Match): Promise<Identified[]> {
    const epoch = this.#epoch;
    const states = await this.select(kept, match);
    if (kept.cached && epoch === this.#epoch) {
      for (const state of states) this.#cache.set(nameOf(kept, state.id), state);
    }
    return states;
  }
}

const nameOf = ({ table }: Kept, id: string) => `${table.name}:${id}`;
