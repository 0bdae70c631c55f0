import { originOf } from "../../domain/commit.ts";
import type { Entity, Identified } from "../../domain/entity.ts";
import type { History, PastCommit } from "./history.ts";

/**
 * Some entities of one kind, folded by their own `evolve` from the commits of the subject that they belong to.
 * It holds only those that are `wanted`, which must all be of that subject, and moves only forward.
 */
export class Recollection<State extends Identified> {
  /** Those that exist at the position that has been reached. */
  readonly states = new Map<string, State>();
  #position = 0;

  constructor(
    private readonly history: History,
    private readonly entity: Entity<State>,
    private readonly subject: string,
    private readonly wanted: (id: string) => boolean,
  ) {}

  async advanceTo(position: number): Promise<this> {
    for await (const commit of this.history.on(this.subject, { after: this.#position, through: position }))
      this.apply(commit);
    this.#position = position;
    return this;
  }

  /** Takes the subject's next commit from a caller who already has it. Answers how those that it evolved stood before. */
  apply({ events, ...heading }: PastCommit): Map<string, State | undefined> {
    const before = new Map<string, State | undefined>();
    for (const { type, data } of events) {
      for (const transition of this.entity.transitions) {
        const id = transition.type === type ? transition.id(data) : undefined;
        if (id === undefined || !this.wanted(id)) continue;
        if (!before.has(id)) before.set(id, this.states.get(id));
        const state = transition.evolve(this.states.get(id), data, originOf(heading));
        if (state) this.states.set(id, state);
        else this.states.delete(id);
      }
    }
    this.#position = heading.position;
    return before;
  }
}

/**
 * An entity as the commit at `position` left it. One that is a part of another, as a row is of its table, needs
 * that other as its `subject`.
 */
export async function stateAt<State extends Identified>(
  history: History,
  entity: Entity<State>,
  id: string,
  position: number,
  subject = `${entity.kind}:${id}`,
): Promise<State | undefined> {
  const recollection = new Recollection(history, entity, subject, (each) => each === id);
  return (await recollection.advanceTo(position)).states.get(id);
}
