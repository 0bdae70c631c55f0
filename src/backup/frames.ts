import { createHash } from "node:crypto";
import { refuse } from "../../domain/errors.ts";

// A backup is this line, and then frames: a length of 4 bytes, that many bytes, and the SHA-256 of all the frames
// so far. So nothing is parsed before it has been checked, and no frame can be dropped or moved.
const MAGIC = Buffer.from("Riplog backup\n");
const LENGTH_BYTES = 4;
const DIGEST_BYTES = 32;

/** Far more than any commit, and less than a damaged length could ask for. */
const MAX_FRAME_BYTES = 256 * 1024 * 1024;

export const damaged = (why: string) => refuse("BACKUP_DAMAGED", `The backup cannot be used: ${why}.`);

export async function* framed(frames: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const hash = createHash("sha256");
  yield MAGIC;
  for await (const frame of frames) {
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32BE(frame.length);
    yield Buffer.concat([length, frame, hash.update(length).update(frame).copy().digest()]);
  }
}

export class FrameReader {
  readonly #hash = createHash("sha256");
  readonly #source: AsyncIterator<Buffer>;
  #held: Buffer = Buffer.alloc(0);
  /** How many bytes of the file have been taken. */
  offset = 0;

  constructor(bytes: AsyncIterable<Buffer>) {
    this.#source = bytes[Symbol.asyncIterator]();
  }

  async next(): Promise<Buffer> {
    if (this.offset === 0 && !(await this.#take(MAGIC.length)).equals(MAGIC))
      throw damaged("it is not a Riplog backup");
    const altered = damagedAt(this.offset);
    const length = await this.#take(LENGTH_BYTES);
    if (length.readUInt32BE() > MAX_FRAME_BYTES) throw altered();
    const frame = await this.#take(length.readUInt32BE());
    const digest = this.#hash.update(length).update(frame).copy().digest();
    if (!digest.equals(await this.#take(DIGEST_BYTES))) throw altered();
    return frame;
  }

  async assertEnded(): Promise<void> {
    if (this.#held.length > 0 || !(await this.#source.next()).done) throw damaged("bytes follow its end");
  }

  async close(): Promise<void> {
    await this.#source.return?.();
  }

  async #take(count: number): Promise<Buffer> {
    const chunks = [this.#held];
    for (let size = this.#held.length; size < count; ) {
      const { done, value } = await this.#source.next();
      if (done) throw damaged(`it is cut short, at byte ${this.offset + size}`);
      chunks.push(value);
      size += value.length;
    }
    const all = chunks.length > 1 ? Buffer.concat(chunks) : this.#held;
    this.#held = all.subarray(count);
    this.offset += count;
    return all.subarray(0, count);
  }
}

const damagedAt = (offset: number) => () => damaged(`it has been altered, at or after byte ${offset}`);
