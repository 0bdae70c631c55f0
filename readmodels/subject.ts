import { type ErrorCode, invalid, refuse } from "../domain/errors.ts";
import type { Scope } from "./scope.ts";

/** A kind of thing that operations act on, and how a caller's name for one becomes its state. */
export interface Subject<State = unknown> {
  /** The prefix in `kind:id`. */
  kind: string;
  /** Undefined both when there is no such thing and when the caller may not see it. */
  find(reference: string, scope: Scope): Promise<State | undefined>;
  id(state: State): string;
  /** The error for one that is not found, where that is not `NOT_FOUND`. */
  missing?: ErrorCode;
  /** Its reference is a credential, and must not be repeated in a message. */
  secret?: true;
}

export const missing = (subject: Subject, reference: string) =>
  refuse(
    subject.missing ?? "NOT_FOUND",
    `There is no ${subject.secret ? `such ${subject.kind}` : `${subject.kind} ${reference}`} that you can see.`,
  );

export async function resolve<State>(
  subject: Subject<State>,
  reference: string,
  scope: Scope,
): Promise<State> {
  const state = await subject.find(reference, scope);
  if (state === undefined) throw missing(subject, reference);
  return state;
}

/** Splits `~owner/name` or `_team/name` into its parts. A bare name has neither. */
export function scopedName(reference: string): { owner?: string; team?: string; name: string } {
  const [, owner, team, name = reference] = /^(?:~([^/]+)|_([^/]+))\/(.+)$/.exec(reference) ?? [];
  return { owner, team, name };
}

/** Splits `kind:reference`, where `kind` must be one of `kinds`. */
export function splitSubject(text: string, kinds: string[]): { kind: string; reference: string } {
  const [, kind = "", reference = ""] = /^([a-z]+):(.+)$/.exec(text) ?? [];
  if (kinds.includes(kind)) return { kind, reference };
  throw invalid(
    "subject",
    `must be one of ${kinds.map((each) => `${each}:`).join(", ")} and then an id or alias`,
  );
}

/** The same kind of subject, found and hidden alike, with more state loaded around it. */
export function widen<State, Wider>(
  subject: Subject<State>,
  { load, id }: { load(state: State, scope: Scope): Promise<Wider>; id(state: Wider): string },
): Subject<Wider> {
  return {
    ...subject,
    id,
    async find(reference, scope) {
      const state = await subject.find(reference, scope);
      return state === undefined ? undefined : load(state, scope);
    },
  };
}
