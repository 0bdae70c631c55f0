import type { Static, TObject, TProperties } from "typebox";
import type { Actor } from "./caller.ts";

/** An event that a decision has made, and that is not in the log yet. */
export interface NewEvent {
  type: string;
  data: Record<string, unknown>;
}

/** What the commit around an event says about it. */
export interface Origin {
  position: number;
  occurredAt: string;
  runId: string;
  actor: Actor;
  accountId: string | null;
  /** The person who acted, perhaps with the rights of `accountId`. */
  operatorId?: string;
}

/** A stored file that an event's content names. */
export interface BlobReference {
  id: string;
  sha256: string;
}

/**
 * Erases for good the content of every earlier event that evolved `subject`, or only of those that evolved
 * its `part`. Both are `kind:id`, and an event on a part must evolve the subject too, or it would not be found.
 * The erasing event's own `evolve` has to leave the same state whether or not that content was there.
 */
export interface Erasure {
  subject: string;
  part?: string;
}

export interface EventType<Data = unknown, Stored = Data> {
  /** Past tense, and a storage contract: never renamed. */
  type: string;
  version: number;
  /** Ids, names, types and states. They stay in the log for good. */
  structure: TProperties;
  /** What people wrote. It is kept in the vault, and can be erased. */
  content: TProperties;
  blobs?(data: Stored): BlobReference[];
  erases?(structure: Stored): Erasure[];
  of(data: Data): NewEvent;
}

type Shape<Properties extends TProperties> = Static<TObject<Properties>>;

/** On replay, content may have been erased, so every content field is optional. */
type AsStored<Structure extends TProperties, Content extends TProperties> = Shape<Structure> &
  Partial<Shape<Content>>;

export function event<Structure extends TProperties, Content extends TProperties = Record<never, never>>(
  type: string,
  definition: {
    structure: Structure;
    content?: Content;
    blobs?(data: AsStored<Structure, Content>): BlobReference[];
    erases?(structure: Shape<Structure>): Erasure[];
  },
): EventType<Shape<Structure> & Shape<Content>, AsStored<Structure, Content>> {
  return {
    type,
    version: 1,
    content: {},
    ...definition,
    of: (data) => ({ type, data: data as NewEvent["data"] }),
  };
}
