import type { Sql } from "sql-template-tag";
import { type Commit, originOf } from "../../domain/commit.ts";
import type { NewEvent } from "../../domain/event.ts";
import type { Db, World } from "../../readmodels/scope.ts";
import { leadWith } from "../db/steps.ts";
import { chainHash, tipAfter } from "../log/chain.ts";
import { insertCommits, type Recorded } from "../log/commits.ts";
import type { Append } from "../log/event-log.ts";
import { type Head, moveHead } from "../log/head.ts";
import { model } from "../model.ts";
import { Fold } from "../projector/fold.ts";
import type { States } from "../state/entities.ts";
import type { Present } from "../state/present.ts";
import { LayeredWorld } from "../state/world.ts";
import { type Entry, seal, split } from "../vault/seal.ts";
import { insertContent } from "../vault/vault.ts";

/** A command ran a query that must see the commands before it, so they have to be committed first. */
export class CommitFirst extends Error {}

/** Who did what and when: a commit, less what the batch works out. */
export type Heading = Pick<
  Commit,
  "occurred_at" | "run_id" | "actor" | "account_id" | "operator_id" | "command"
>;

/** A batch that is on its way to the store, and that the next is decided on top of. */
export interface Base {
  batch: Batch;
  /** Resolves when it has been stored, or has failed. */
  tried: Promise<void>;
}

/** Keeps an append to an event store under its limit of 1 MiB, even when the last command is a large one. */
const MAX_RECORDS = 500;

/** Commits that have been decided on top of one head, and are not yet stored. */
export class Batch {
  readonly from: Head;
  readonly fold: Fold;
  readonly world: World;
  readonly commits: Recorded[] = [];
  /** The commits, stored or in this batch, that hold the idempotency keys that its commands bear. */
  readonly spent = new Map<string, Recorded>();
  to: Head;
  #changed = false;
  readonly #inherited: States;

  constructor({ head, entities }: Present, db: Db, base?: Base) {
    this.from = base?.batch.to ?? head;
    this.to = this.from;
    this.#inherited = base?.batch.ownStates ?? new Map();
    this.fold = new Fold(entities);
    for (const [kept, states] of this.#inherited) this.fold.states.set(kept, new Map(states));
    this.noteSpent(base?.batch.commits ?? []);
    const { tried } = base ?? {};
    const query = async <Row>(statement: Sql) => {
      if (this.#changed) throw new CommitFirst();
      await tried;
      return db.query<Row>(statement);
    };
    // What a command looks at is most often what its events change, and need not be fetched again for them.
    this.world = new LayeredWorld(entities, { query }, this.fold.states, (kept, state) =>
      this.fold.of(kept).set(state.id, state),
    );
  }

  /** The entities that this batch has changed, and not only taken over from its base. */
  get ownStates(): States {
    const own: States = new Map();
    for (const [kept, states] of this.fold.states) {
      const inherited = this.#inherited.get(kept);
      own.set(
        kept,
        inherited ? new Map([...states].filter(([id, state]) => inherited.get(id) !== state)) : states,
      );
    }
    return own;
  }

  /** What a projection's own statement does to entities cannot be seen until it has run. */
  get hidesEntities(): boolean {
    return [...this.fold.changes.searched].some(model.holdsEntities);
  }

  get full(): boolean {
    return this.to.records - this.from.records >= MAX_RECORDS || this.hidesEntities;
  }

  noteSpent(commits: Recorded[]): void {
    for (const recorded of commits) if (recorded.commit.key) this.spent.set(recorded.commit.key, recorded);
  }

  /**
   * Adds a command's events. `receipt` is called once `world` shows them, and what it answers is kept under
   * `key`. If this throws, the batch is spoiled.
   */
  async apply(
    heading: Heading,
    events: NewEvent[],
    rest: { subjects: Commit["subjects"]; key?: string; receipt(): Promise<Entry["value"] | undefined> },
  ): Promise<Commit> {
    const position = this.to.position + 1;
    await this.fold.load(events);
    this.#changed = true;
    const subjects = { ...rest.subjects, ...this.fold.apply(events, originOf({ position, ...heading })) };
    const parts = events.map(split);
    const kept = await rest.receipt();
    const receipt = kept && seal(kept);
    return this.#add(
      {
        position,
        ...heading,
        subjects,
        key: rest.key,
        receipt: receipt?.seal,
        events: parts.map((part) => part.stored),
      },
      [...parts.map((part) => part.entry), receipt?.entry ?? null],
    );
  }

  /** Adds the record of a refusal, which holds its code and nothing that anybody wrote. */
  refuse(heading: Heading, refusal: Pick<Commit, "subjects" | "error" | "count">): Commit {
    this.#changed = true;
    return this.#add({ position: this.to.position + 1, ...heading, ...refusal, events: [] }, null);
  }

  toAppend(): Append {
    return {
      after: this.from,
      links: this.commits,
      vault: insertContent(this.commits),
      steps: leadWith([moveHead(this.from, this.to), insertCommits(this.commits)], this.fold.changes.steps()),
    };
  }

  #add(commit: Commit, entries: Recorded["entries"]): Commit {
    const recorded = { commit, hash: chainHash(this.to.hash, commit), entries };
    this.fold.finish(commit);
    this.commits.push(recorded);
    this.noteSpent([recorded]);
    this.to = { ...this.to, ...tipAfter(this.to, recorded) };
    return commit;
  }
}
