import type { Logger } from "pino";
import type { News } from "../../readmodels/scope.ts";
import { topicsOf } from "../../readmodels/watch/topics.ts";
import type { Link } from "../log/chain.ts";
import type { Present } from "../state/present.ts";
import { evolvedBy } from "../vault/erasure.ts";

type Hear = (news: News) => void;

/** Tells each waiter of the commits on its topics, in log order. With nobody waiting, it does nothing. */
export class Waiters {
  readonly #byTopic = new Map<string, Set<Hear>>();
  readonly #all = new Set<Hear>();
  readonly #stopping = new AbortController();
  readonly stopping = this.#stopping.signal;
  #telling: Promise<void> = Promise.resolve();
  /** Every commit up to here has been told to those who were waiting. */
  told = 0;

  constructor(
    readonly present: Present,
    logger: Pick<Logger, "error">,
  ) {
    present.on("commits", (links) => {
      if (this.#all.size === 0) return;
      const { position } = present.head;
      this.#telling = this.#telling.then(async () => {
        try {
          if (links) await this.#tell(links);
          else this.#tellAll(position);
        } catch (err) {
          logger.error({ err }, "Could not work out whom a commit concerns");
          this.#tellAll(position);
        }
        this.told = position;
      });
    });
  }

  get count(): number {
    return this.#all.size;
  }

  /** Answers how to stop. */
  subscribe(topics: string[], hear: Hear): () => void {
    if (topics.length > 0) this.#all.add(hear);
    for (const topic of topics) this.#byTopic.set(topic, (this.#byTopic.get(topic) ?? new Set()).add(hear));
    return () => {
      this.#all.delete(hear);
      for (const topic of topics) {
        const others = this.#byTopic.get(topic);
        if (others?.delete(hear) && others.size === 0) this.#byTopic.delete(topic);
      }
    };
  }

  /** Ends every wait, now and from now on. */
  stop(): void {
    this.#stopping.abort();
    this.#tellAll(this.present.head.position);
  }

  async #tell(links: Link[]): Promise<void> {
    const due = new Map<Hear, News>();
    for (const { commit } of links) {
      const { position } = commit;
      for (const topic of await topicsOf(commit, { world: this.present.world, evolvedBy })) {
        for (const hear of this.#byTopic.get(topic) ?? [])
          due.set(hear, { after: due.get(hear)?.after ?? position - 1, through: position });
      }
    }
    for (const [hear, news] of due) hear(news);
  }

  #tellAll(through: number): void {
    for (const hear of this.#all) hear({ after: 0, through });
  }
}
