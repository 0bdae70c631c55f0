import sql from "sql-template-tag";
import type { Commit, StoredEvent } from "../../domain/commit.ts";
import type { Erasure } from "../../domain/event.ts";
import type { Db } from "../../readmodels/scope.ts";
import { model } from "../model.ts";
import type { Entries } from "./seal.ts";

export const erasuresIn = ({ events }: Commit): Erasure[] =>
  events.flatMap(({ type, data }) => model.event(type).definition.erases?.(data) ?? []);

/** The entities that an event evolves, as `kind:id`. Its content is theirs, and goes when theirs is erased. */
export const evolvedBy = ({ type, data }: StoredEvent) =>
  model.event(type).transitions.map(({ kept, transition }) => `${kept.entity.kind}:${transition.id(data)}`);

/** Says which vault entries a set of erasures covers. */
export class Erased {
  /** The position of the latest erasure of each name. */
  readonly #names = new Map<string, number>();
  /** The same for the subjects that a part was erased from. */
  readonly #partsOf = new Map<string, number>();
  /** The position of the last commit that was added. */
  through = 0;

  add(commit: Commit): this {
    for (const { subject, part } of erasuresIn(commit)) {
      this.#names.set(part ?? subject, commit.position);
      if (part) this.#partsOf.set(subject, commit.position);
    }
    this.through = commit.position;
    return this;
  }

  /** Takes in the erasures that the log has gained. */
  async load(db: Db): Promise<void> {
    const found = await db.query<{ commit: Commit }>(sql`
      select commit from commits where erased is not null and position > ${this.through} order by position`);
    for (const { commit } of found) this.add(commit);
  }

  /** A commit, less the entries that these erasures cover. */
  applyTo<Recorded extends { commit: Commit; entries: Entries | null }>(recorded: Recorded): Recorded {
    if (!recorded.entries || recorded.commit.position >= this.through) return recorded;
    const covered = this.covers(recorded.commit);
    return { ...recorded, entries: recorded.entries.map((entry, index) => (covered[index] ? null : entry)) };
  }

  /** For each of a commit's entries, whether a later commit erased it. */
  covers(commit: Commit): boolean[] {
    const later = (erasures: Map<string, number>) => (name: string) =>
      (erasures.get(name) ?? 0) > commit.position;
    const subjects = Object.keys(commit.subjects);
    const events = commit.events.map((event) => evolvedBy(event).some(later(this.#names)));
    // An answer may repeat what its command wrote, or, where it changed nothing, anything of its subject's.
    const receipt =
      events.includes(true) ||
      subjects.some(later(this.#names)) ||
      (events.length === 0 && subjects.some(later(this.#partsOf)));
    return [...events, receipt];
  }
}
