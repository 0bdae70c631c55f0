import type { Entity, Identified, Transition } from "../../domain/entity.ts";
import type { EventType } from "../../domain/event.ts";
import { digest } from "../../domain/mint.ts";
import type { Deferral, Projection, Reaction } from "../../projections/projection.ts";
import type { Table } from "../../readmodels/table.ts";
import { createIndexes, createTable } from "./statements.ts";

/** An entity with the table that holds it. */
export interface Kept {
  entity: Entity;
  table: Table<Identified>;
  cached: boolean;
}

/** All that follows from one type of event. */
interface Consequences {
  definition: EventType;
  transitions: { kept: Kept; transition: Transition<Identified> }[];
  reactions: Reaction[];
  defers?: true;
}

/** The events and projections of every area, indexed for the engine. */
export class Model {
  readonly tables: Table[];
  readonly onCommit: NonNullable<Projection["onCommit"]>[];
  /** Each with the tables of its projection. */
  readonly deferrals: (Deferral & { tables: Table<never>[] })[] = [];
  /** Read models made under another version are rebuilt. */
  readonly version: string;
  readonly #kept = new Map<Entity, Kept>();
  readonly #events = new Map<string, Consequences>();

  constructor(events: EventType[], projections: Projection[], revision: number) {
    for (const definition of events) {
      this.#events.set(definition.type, { definition, transitions: [], reactions: [] });
    }
    for (const { keeps, tables, reactions = [], defers } of projections) {
      for (const reaction of reactions) this.event(reaction.type).reactions.push(reaction);
      if (defers) this.deferrals.push({ ...defers, tables });
      for (const { type } of defers?.wokenBy ?? []) this.event(type).defers = true;
      if (!keeps) continue;
      const kept = { ...keeps, table: tables[0] as Table<Identified> };
      this.#kept.set(keeps.entity, kept);
      for (const transition of keeps.entity.transitions) {
        this.event(transition.type).transitions.push({ kept, transition });
      }
    }
    this.tables = projections.flatMap((projection) => projection.tables as Table[]);
    this.onCommit = projections.flatMap((projection) => projection.onCommit ?? []);
    const definitions = this.tables.flatMap((table) => [createTable(table), ...createIndexes(table)]);
    this.version = digest([revision, ...definitions].join("\n")).slice(0, 16);
  }

  get eventTypes(): EventType[] {
    return [...this.#events.values()].map((consequences) => consequences.definition);
  }

  event(type: string): Consequences {
    const consequences = this.#events.get(type);
    if (!consequences) throw new Error(`This release does not know the event ${type}`);
    return consequences;
  }

  readonly holdsEntities = (table: Table): boolean =>
    [...this.#kept.values()].some((kept) => kept.table.name === table.name);

  kept(entity: Entity): Kept {
    const kept = this.#kept.get(entity);
    if (!kept) throw new Error(`No projection keeps the entity ${entity.kind}`);
    return kept;
  }
}
