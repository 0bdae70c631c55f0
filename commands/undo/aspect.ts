import type { Entity, Identified } from "../../domain/entity.ts";
import type { NewEvent } from "../../domain/event.ts";
import { enforce, type Guard } from "../../domain/guard.ts";
import type { World } from "../../readmodels/scope.ts";
import { resolve, type Subject } from "../../readmodels/subject.ts";
import type { Deciding } from "../operation.ts";

/** One aspect of one entity that an event changed. */
export interface Touch {
  aspect: Aspect;
  id: string;
  /** Which of several, such as a field's name or a team's id. */
  key: string;
  /** The id of the subject whose commits hold the entity's past. */
  subjectId: string;
  /** The event made the subject. Archiving that takes back all that the run did inside it too. */
  founds?: true;
  /** The event began an entity under a new id, so there is no earlier past to read. */
  begins?: true;
}

/** An aspect that is to be put back. */
export interface Reversal<State = Identified> extends Touch {
  /** The entity as it stood before the run changed this aspect of it, if it existed. */
  before: State | undefined;
  present: State;
}

/** The events that put an aspect back and what they do, in words that hold no content. Or else why it stays. */
export type Compensation = { does: string; events: NewEvent[] } | { stays: string };

/** It has the rights of the run's account. */
export interface Restoring extends Deciding {
  /** What the same undo puts back of an aspect, for a rule that has to hold once all of it is applied. */
  planned<State extends Identified>(aspect: Aspect<State>): Reversal<State | undefined>[];
}

interface Definition<State extends Identified, Present, Opened> {
  entity: Entity<State>;
  /** The kind of the subject that the entity is a part of, if it is not one itself. */
  within?: string;
  /** It says who else can reach the subject, and so is put back even where the subject is archived. */
  grants?: true;
  /** What two runs can disagree about. Equal values need no compensation. */
  value(state: State | undefined, key: string, world: World): unknown;
  /** Its content has been erased, though the entity is still there. */
  erased?(present: State): boolean;
  /** Finds the subject and enforces the guards that all its reversals share. */
  open(subjectId: string, scope: Restoring, reversals: Reversal<Present>[]): Promise<Opened>;
  /** Throws the refusal that the command for the same change would. */
  restore(
    reversal: Reversal<Present>,
    opened: Opened,
    scope: Restoring,
  ): Compensation | Promise<Compensation>;
}

/** A part of an entity's state that an undo puts back as a whole, and on which runs can conflict. */
export interface Aspect<State extends Identified = Identified>
  extends Definition<State, State | undefined, unknown> {
  name: string;
  /** The entity ends and begins again in ordinary use. Any other that is missing has been deleted for good. */
  comesAndGoes: boolean;
}

export const aspect = <State extends Identified, Opened>(
  name: string,
  definition: Definition<State, State, Opened>,
): Aspect<State> => ({ name, comesAndGoes: false, ...definition });

/** Whether an entity is there at all, as with a star or a link. */
export const presence = <State extends Identified, Opened>(
  name: string,
  definition: Definition<State, State | undefined, Opened>,
): Aspect<State> => ({ name, comesAndGoes: true, ...definition });

export const touch = (of: Aspect, id: string, more: Partial<Touch> = {}): Touch[] => [
  { aspect: of, id, key: "", subjectId: id, ...more },
];

export const subjectOf = ({ aspect: { within, entity }, subjectId }: Touch) =>
  `${within ?? entity.kind}:${subjectId}`;

export const GONE = "It has been erased for good.";

export const nameOf = ({ aspect: { entity, name }, id, key }: Touch) => `${entity.kind}:${id}/${name}/${key}`;

export const NOTHING: Compensation = { does: "nothing", events: [] };

/** Whether the same undo puts back an aspect of an entity. */
export const reverses = <State extends Identified>(
  scope: Restoring,
  of: Aspect<State>,
  id: string,
  key = "",
) => scope.planned(of).find((reversal) => reversal.id === id && reversal.key === key);

/** Finds a subject and enforces guards on it, as the engine does for a command. */
export async function guarded<State>(
  subject: Subject<State>,
  id: string,
  scope: Restoring,
  ...guards: Guard<NoInfer<State>>[]
) {
  const state = await resolve(subject, id, scope);
  enforce(guards, state, scope);
  return state;
}
