import { Duplex } from "node:stream";
import type { Worker } from "node:worker_threads";

/** The first bytes of the messages after which a client waits for an answer: startup, Query and Sync. */
const AWAITS_ANSWER = new Set([0, "Q".charCodeAt(0), "S".charCodeAt(0)]);

/** Stands in for `pg`'s socket, and carries each whole exchange to PGlite's thread and back. */
export class WorkerConnection extends Duplex {
  #request: Buffer[] = [];

  constructor(
    private readonly worker: Worker,
    private readonly onRequest: (bytes: number) => void,
  ) {
    super();
    worker.on("message", this.#receive);
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}

  ref(): void {}

  /** `pg` writes one protocol message at a time. */
  override _write(message: Buffer, _encoding: string, done: () => void): void {
    this.#request.push(message);
    if (AWAITS_ANSWER.has(message[0] ?? -1)) {
      // A copy, because posting a pooled Buffer would copy the whole pool.
      const request = new Uint8Array(Buffer.concat(this.#request));
      this.#request = [];
      this.onRequest(request.length);
      this.worker.postMessage(request, [request.buffer]);
    }
    done();
  }

  override _read(): void {}

  override _final(done: () => void): void {
    this.push(null);
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.worker.off("message", this.#receive);
    done(error);
  }

  readonly #receive = (chunks: Uint8Array[]) => {
    this.push(Buffer.concat(chunks));
  };
}
