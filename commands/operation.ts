import type { Static, TObject, TSchema } from "typebox";
import type { Caller } from "../domain/caller.ts";
import type { NewEvent } from "../domain/event.ts";
import type { Guard, Situation } from "../domain/guard.ts";
import type { Mint } from "../domain/mint.ts";
import type { Mount } from "../domain/mount/state.ts";
import type { Access, CallerWith, Declaration } from "../readmodels/operation.ts";
import type { Scope } from "../readmodels/scope.ts";
import type { Subject } from "../readmodels/subject.ts";
import type { Egress } from "./egress.ts";
import type { Browse } from "./surface/browser.ts";

export interface Deciding<Who extends Caller = Caller> extends Scope<Who> {
  mint: Mint;
  /** The run that the caller is writing in, if any. */
  runId: string | null;
}

/**
 * Performs another write as the same caller, and throws its refusal. It is how large work becomes many
 * bounded commits. A write with no `routes` is not in the catalog, and can be reached only this way.
 */
export type Perform = <Input extends TObject, Output extends TSchema>(
  operation: Write<string, Input, Output>,
  input: Static<Input>,
  options?: { /** Roughly how large the input is. */ bytes?: number },
) => Promise<Static<Output>>;

/**
 * Checks a guess at a password or a short code, unless `limit` wrong ones have been made `at` the same thing
 * lately. It is wrong when it finds nothing.
 */
export type Guesses = <Found>(
  counted: { at: string; limit: number },
  guess: () => Promise<Found>,
) => Promise<Found>;

/** The scope of work that is done outside the writer. */
export interface Working<Who extends Caller = Caller> extends Scope<Who> {
  perform: Perform;
  guess: Guesses;
  egress: Egress;
  browse: Browse;
}

export interface Decision<Answer> {
  events: NewEvent[];
  /** Called once the events have been applied to `world`. */
  answer(): Answer | Promise<Answer>;
  /** The run that the command opens, and therefore belongs to. */
  opens?: string;
  /**
   * There is nothing to do yet, so nothing is committed and no key is spent. For up to `seconds`, the command is
   * decided again whenever there is news on `topics`.
   */
  idle?: { seconds: number; topics: string[] };
  /** Who a password or a code has shown the caller to be. The commit is theirs. */
  by?: Pick<Caller, "actor" | "accountId" | "operatorId">;
}

type Subjects = Record<string, Subject>;

type StateOf<On extends Subjects> = On[keyof On] extends Subject<infer State> ? State : never;

/** A subject whose fields the caller may all leave out may be absent. */
type Found<Input, On extends Subjects> = {
  [Field in keyof On & keyof Input]: undefined extends Input[Field] ? never : Field;
}[keyof On & keyof Input] extends never
  ? StateOf<On> | undefined
  : StateOf<On>;

interface Steps<Input, Output, Who extends Caller, On extends Subjects, Prepared, Answer extends TSchema> {
  /** The input fields that can name what the command acts on. The first that is given is resolved. */
  on?: On;
  /** Checked in order on the subject, by the command and by `explain` alike. */
  guards?: Guard<StateOf<On>>[];
  /** Guards that `decide` enforces on what it looks up. `explain` shows them after those on the subject. */
  meets?(subject: StateOf<On>, scope: Scope<Who>): Promise<Guard<unknown>[]>;
  /** It starts an effect, of this mount if the subject tells which. `explain` shows what its policy makes of that. */
  effectOf?(subject: StateOf<On>): Mount | undefined;
  /** Refusals that come later, because they commit something. `explain` shows them after the guards. */
  foresees?: Guard<StateOf<On>>[];
  /** The kinds of subject for which this is the action that `explain` assumes. */
  explains?: string[];
  /** The run that the command belongs to whatever run the caller named. */
  runOf?(subject: StateOf<On>, situation: Situation): string | undefined;
  /** The command opens a run, so one that the caller named but cannot write in is passed over. */
  opensRun?: true;
  /** It records what has already happened, so it is applied even if its caller's key has been revoked since. */
  recordsFact?: true;
  /** Its input may be as large as the limit on text, not only as a message. */
  bulky?: true;
  /** The account that an anonymous caller becomes by this command. */
  registers?(input: Input): string;
  /** The answer holds a credential, so the copy kept for an idempotency key is encrypted. */
  secretAnswer?: true;
  /** Runs before the writer, beside other calls: checks that need no state, parsing, storing blobs. */
  prepare?(input: Input, scope: Working<Who>): Prepared | Promise<Prepared>;
  /** Takes back the writes that `prepare` performed, when the command is not applied after all. */
  discard?(prepared: Prepared, scope: Working<Who>): Promise<unknown>;
  /** Runs in the writer, one command at a time and possibly more than once. It must change nothing. */
  decide(
    command: { input: Input; subject: Found<Input, On>; prepared: Prepared },
    scope: Deciding<Who>,
  ): Decision<Static<Answer>> | Promise<Decision<Static<Answer>>>;
  /**
   * For an output that is too large or too slow to make in the writer. The decision answers `from`, and `make`
   * runs after the commit, and again, as `repeated`, for each retry under the same key.
   */
  present?: {
    from: Answer;
    make(
      answer: Static<Answer>,
      scope: Working<Who>,
      call: { input: Input; repeated: boolean },
    ): Promise<Output>;
  };
}

export interface Write<
  Name extends string = string,
  Input extends TObject = TObject,
  Output extends TSchema = TSchema,
> extends Declaration<Name, Input, Output>,
    Steps<Record<string, unknown>, unknown, Caller, Subjects, unknown, TSchema> {
  kind: "write";
}

export function write<
  const Name extends string,
  Input extends TObject,
  Output extends TSchema,
  Level extends Access,
  On extends Subjects,
  Prepared = undefined,
  Answer extends TSchema = Output,
>(
  definition: Declaration<Name, Input, Output, Level> &
    Steps<Static<Input>, Static<Output>, CallerWith<Level>, On, Prepared, Answer>,
): Write<Name, Input, Output> {
  // The engine hands each step what the step before it made, so it needs none of their types.
  return { kind: "write", ...definition } as unknown as Write<Name, Input, Output>;
}
