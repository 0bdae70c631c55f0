import type { EventType, NewEvent, Origin } from "../../domain/event.ts";
import type { Touch } from "./aspect.ts";

/** It cannot be taken back. An undo lists it, with the reason. */
export interface NoInverse {
  reason: string;
}

export const none = (reason: string): NoInverse => ({ reason });

/** It records that something happened, and changes nothing of anybody's. An undo passes over it in silence. */
export const BOOKKEEPING = "bookkeeping";

/** What an event changed that an undo puts back. It reads only the event's structure, which is never erased. */
type Touches<Data> = (data: Data, origin: Origin) => Touch[];

export type Inverse<Data = NewEvent["data"]> = Touches<Data> | NoInverse | typeof BOOKKEEPING;

/** By the type of the event. */
export type Inverses = ReadonlyMap<string, Inverse>;

type EventNames<Module> = {
  [Name in keyof Module]: Module[Name] extends { type: string; structure: object } ? Name : never;
}[keyof Module];

type StoredOf<Event> = Event extends EventType<infer _Data, infer Stored> ? Stored : never;

type EachInverse<Module> = { [Name in EventNames<Module>]: Inverse<StoredOf<Module[Name]>> };

/** An area's events, each with its inverse. The name of the field is what the compiler says when it is missing. */
export interface DeclaredEvents {
  "wrap the events in noInverse(events, reason) or inversesOf(events, {…})": [EventType, Inverse][];
}

const DECLARED = "wrap the events in noInverse(events, reason) or inversesOf(events, {…})";

const isEventType = (value: unknown): value is EventType => Object.hasOwn(Object(value), "structure");

const declaring = (events: object, inverseOf: (name: string) => Inverse): DeclaredEvents => ({
  [DECLARED]: Object.entries(events).flatMap(([name, event]): [EventType, Inverse][] =>
    isEventType(event) ? [[event, inverseOf(name)]] : [],
  ),
});

/** Declares the inverse of each event of a module, by the name under which it is exported. */
export const inversesOf = <Module extends object>(events: Module, inverses: EachInverse<NoInfer<Module>>) =>
  declaring(events, (name) => Reflect.get(inverses, name) as Inverse);

/** Declares that no event of a module can be taken back. Those in `except` are declared one by one. */
export const noInverse = <Module extends object>(
  events: Module,
  reason: string,
  except: Partial<EachInverse<NoInfer<Module>>> = {},
) => declaring(events, (name) => (Reflect.get(except, name) as Inverse | undefined) ?? none(reason));

export const bookkeeping = (events: object) => declaring(events, () => BOOKKEEPING);

export const eventsIn = (areas: DeclaredEvents[]) => areas.flatMap((area) => area[DECLARED]);
