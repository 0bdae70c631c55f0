import { EventEmitter } from "node:events";
import { refuse } from "../../domain/errors.ts";
import type { World } from "../../readmodels/scope.ts";
import type { Database } from "../db/database.ts";
import type { Link } from "../log/chain.ts";
import { readLinks } from "../log/commits.ts";
import { type Head, readHead } from "../log/head.ts";
import { model } from "../model.ts";
import { isNewer } from "../store/release.ts";
import { Entities, type States } from "./entities.ts";
import { LayeredWorld } from "./world.ts";

/** A node that is further behind than this forgets everything, instead of reading what changed. */
const MAX_COMMITS_TO_FOLLOW = 1000;

const isUsable = ({ views, release }: Head) => views === model.version && !isNewer(release);

/**
 * What this node knows of the store: a head, and cached entities that are no older than it. Whenever the
 * head has moved it emits `commits`: those that moved it, or undefined when there were too many to read.
 */
export class Present extends EventEmitter<{ commits: [Link[] | undefined] }> {
  readonly entities: Entities;
  readonly world: World;
  /** Settles when the writer's current batch does. */
  writing: Promise<unknown> = Promise.resolve();
  #checking: Promise<unknown> = Promise.resolve();
  #nextCheck: Promise<void> | undefined;

  constructor(
    private readonly db: Database,
    public head: Head,
  ) {
    super();
    this.entities = new Entities(db);
    this.world = new LayeredWorld(this.entities, db);
  }

  /**
   * Resolves once everything that any node committed before the call can be seen. Concurrent callers
   * share one query, and a store that nobody else can write needs none.
   */
  async sync(): Promise<void> {
    if (!this.db.exclusive) {
      this.#nextCheck ??= this.#checking.then(() => {
        this.#nextCheck = undefined;
        const check = this.#check();
        this.#checking = check.catch(() => {});
        return check;
      });
      await this.#nextCheck;
    }
    this.assertUsable();
  }

  /** This release can read and write the store as it is. */
  get usable(): boolean {
    return isUsable(this.head);
  }

  assertUsable(): void {
    if (this.usable) return;
    const { release } = this.head;
    throw refuse(
      "UNAVAILABLE",
      isNewer(release)
        ? `Riplog ${release} has taken the store over, so this node must be upgraded.`
        : "The read models belong to another release; `rip serve` or `rip projections rebuild` renews them.",
    );
  }

  /** Reads the head now, and evicts what has changed. */
  async refresh(): Promise<void> {
    const known = this.head;
    await this.adopt(known, await readHead(this.db));
  }

  /** `found` is the head as read at some time after `known` was this node's. */
  async adopt(known: Head, found: Head): Promise<void> {
    if (found.hash === known.hash && found.generation === known.generation) return;
    // Another release's commits may hold events that this one does not know.
    const far = found.position - known.position > MAX_COMMITS_TO_FOLLOW || !isUsable(found);
    const links = await readLinks(this.db, known.position, far ? known.position : found.position);
    if (known.position > 0 && links[0]?.hash !== known.hash) {
      throw refuse(
        "STORE_MISMATCH",
        `The log no longer holds position ${known.position}. Restart this server.`,
      );
    }
    const swapped = found.generation !== known.generation;
    if (far || swapped) this.entities.clear();
    else this.#evict(links);
    const { usable } = this;
    const { position } = this.head;
    if (found.position > position || (swapped && found.position === position)) this.head = found;
    if (usable && (found.position > position || !this.usable)) {
      this.emit("commits", far ? undefined : links.filter(({ commit }) => commit.position > position));
    }
  }

  /** Takes in a batch that this node committed on top of `from`. */
  advance(from: Head, to: Head, links: Link[], states: States): void {
    if (this.head.position >= to.position) return;
    if (this.head.hash === from.hash) this.entities.keep(states);
    else this.entities.clear();
    this.head = to;
    this.emit("commits", links);
  }

  async #check(): Promise<void> {
    const known = this.head;
    const found = await readHead(this.db);
    // What is new is most often this node's own batch, whose acknowledgement is on its way.
    if (found.position > this.head.position) await this.writing;
    const seen = found.position >= known.position && found.position < this.head.position;
    if (!seen) await this.adopt(this.head, found);
  }

  #evict(links: Link[]): void {
    for (const { type, data } of links.flatMap(({ commit }) => commit.events)) {
      for (const { kept, transition } of model.event(type).transitions)
        this.entities.evict(kept, transition.id(data));
    }
  }
}
