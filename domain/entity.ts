import type { EventType, NewEvent, Origin } from "./event.ts";

export interface Identified {
  id: string;
}

/** How one type of event changes one kind of entity. */
export interface Transition<State> {
  type: string;
  /** The event begins the entity, so there is no earlier state to load. */
  creates: boolean;
  id(data: NewEvent["data"]): string;
  /** Null ends the entity. */
  evolve(state: State | undefined, data: NewEvent["data"], origin: Origin): State | null;
}

export interface Entity<State extends Identified = Identified> {
  kind: string;
  /** Given for entities that the audit lists as subjects: the account whose thing this is. */
  owner?(state: State): string | null;
  transitions: Transition<State>[];
}

type IdOf<Stored> = (keyof Stored & string) | ((data: Stored) => string);

interface Transitions<State extends Identified> {
  create<Data, Stored>(
    event: EventType<Data, Stored>,
    id: IdOf<Stored>,
    begin: (data: Stored, origin: Origin) => Omit<State, "id">,
  ): Transition<State>;
  /** `change` answers the fields that differ, or null to end the entity. */
  change<Data, Stored>(
    event: EventType<Data, Stored>,
    id: IdOf<Stored>,
    change: (state: State, data: Stored, origin: Origin) => Partial<State> | null,
  ): Transition<State>;
}

/** Declares an entity's `evolve` once, for the writer, the projector and replay alike. */
export function entity<State extends Identified>(
  kind: string,
  definition: { owner?(state: State): string | null; evolve(on: Transitions<State>): Transition<State>[] },
): Entity<State> {
  const on: Transitions<State> = {
    create(event, field, begin) {
      const id = idReader(field);
      return {
        type: event.type,
        creates: true,
        id,
        evolve: (_, data, origin) => ({ id: id(data), ...begin(data as never, origin) }) as State,
      };
    },
    change(event, field, change) {
      const id = idReader(field);
      return {
        type: event.type,
        creates: false,
        id,
        evolve(state, data, origin) {
          if (!state) throw new Error(`${event.type} names ${kind} ${id(data)}, which does not exist`);
          const changed = change(state, data as never, origin);
          return changed && { ...state, ...changed };
        },
      };
    },
  };
  return { kind, owner: definition.owner, transitions: definition.evolve(on) };
}

function idReader<Stored>(id: IdOf<Stored>): (data: NewEvent["data"]) => string {
  return typeof id === "string" ? (data) => data[id] as string : (data) => id(data as Stored);
}
