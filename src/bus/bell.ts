import { randomUUID } from "node:crypto";
import type { Present } from "../state/present.ts";

/**
 * Tells other nodes that the head has moved, over one connection. A ring is only a hint: whoever hears it reads
 * the log. It comes after the commit, and a node that has never heard another rings only to introduce itself.
 */
export class Bell {
  readonly #id = randomUUID();
  readonly #peers = new Set<string>();
  /** The other nodes know of everything up to here. */
  #known = 0;
  #due = false;
  #ringing = false;

  /** `fail` ends the connection. The next one catches up. */
  constructor(
    private readonly present: Present,
    private readonly line: { send(text: string): Promise<unknown>; fail(error: unknown): void },
  ) {}

  /** Call it once the connection listens. It lasts until `ended` settles. */
  async ringUntil(ended: Promise<unknown>): Promise<void> {
    const moved = () => {
      if (this.#peers.size > 0 && this.present.head.position > this.#known) void this.#ring();
    };
    this.present.on("commits", moved);
    void this.#ring();
    this.present.sync().catch(this.line.fail);
    await ended.finally(() => this.present.off("commits", moved));
  }

  hear(text: string): void {
    const [, from, said] = /^(\S+) (\d+)$/.exec(text) ?? [];
    if (!from || from === this.#id) return;
    const position = Number(said);
    this.#known = Math.max(this.#known, position);
    if (position > this.present.head.position) this.present.sync().catch(this.line.fail);
    if (this.#peers.has(from)) return;
    this.#peers.add(from);
    void this.#ring();
  }

  /** One ring is under way at a time, so a burst of commits makes few. */
  async #ring(): Promise<void> {
    this.#due = true;
    if (this.#ringing) return;
    this.#ringing = true;
    while (this.#due) {
      this.#due = false;
      await this.line.send(`${this.#id} ${this.present.head.position}`).catch(this.line.fail);
    }
    this.#ringing = false;
  }
}
