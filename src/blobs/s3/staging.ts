import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { refuse } from "../../../domain/errors.ts";
import { incomplete } from "../../../domain/file/upload.ts";
import type { Staging } from "../../../readmodels/scope.ts";
import type { Bucket } from "./bucket.ts";

const PIECE_BYTES = 4 * 1024 * 1024;

const pieceName = (index: number) => `${index}`.padStart(8, "0");

/**
 * An object cannot be added to, so an upload is a row of pieces, all full but the last. Any node can go on with
 * it, or take it. A piece that a broken connection cuts short is simply where the upload has to resume.
 */
export function s3Staging(bucket: () => Bucket): Staging {
  const folderOf = (name: string) => `staging/${name}`;
  const keyOf = (name: string, index: number) => `${folderOf(name)}/${pieceName(index)}`;

  async function sizeOf(name: string): Promise<number> {
    let size = 0;
    for await (const piece of bucket().list(folderOf(name))) {
      if (Number(piece.name) * PIECE_BYTES !== size) break;
      size += piece.sizeBytes;
    }
    return size;
  }

  async function piece(name: string, index: number): Promise<Readable> {
    const bytes = await bucket().get(keyOf(name, index));
    if (!bytes) throw refuse("UNAVAILABLE", "Another call took the upload meanwhile.");
    return bytes;
  }

  /** Writes `bytes` at `offset`, within one piece of an upload that held `size` bytes. */
  async function overlay(name: string, offset: number, bytes: Buffer, size: number): Promise<void> {
    const [index, within] = [Math.floor(offset / PIECE_BYTES), offset % PIECE_BYTES];
    const keepsSome = within > 0 || (bytes.length < PIECE_BYTES && offset + bytes.length < size);
    const held = keepsSome ? await buffer(await piece(name, index)) : Buffer.alloc(0);
    const parts = [held.subarray(0, within), bytes, held.subarray(within + bytes.length)];
    await bucket().put(keyOf(name, index), Buffer.concat(parts));
  }

  async function remove(name: string): Promise<void> {
    for await (const each of bucket().list(folderOf(name)))
      await bucket().remove(keyOf(name, Number(each.name)));
  }

  return {
    async write(name, offset, bytes) {
      const size = await sizeOf(name);
      if (offset > size) throw incomplete(size);
      const waiting: Buffer[] = [];
      let [stored, received] = [offset, offset];
      const flush = async () => {
        const from = stored;
        stored = received;
        if (received > from) await overlay(name, from, Buffer.concat(waiting.splice(0)), size);
      };
      try {
        for await (let chunk of bytes) {
          while (chunk.length > 0) {
            const fitting = chunk.subarray(0, PIECE_BYTES - (received % PIECE_BYTES));
            waiting.push(fitting);
            received += fitting.length;
            chunk = chunk.subarray(fitting.length);
            if (received % PIECE_BYTES === 0) await flush();
          }
        }
      } finally {
        await flush();
      }
      return received;
    },
    async open(name) {
      const sizeBytes = await sizeOf(name);
      async function* pieces() {
        for (let index = 0; index * PIECE_BYTES < sizeBytes; index += 1) yield* await piece(name, index);
      }
      return { sizeBytes, bytes: Readable.from(pieces(), { objectMode: false }) };
    },
    async rename(from, to) {
      for await (const { name } of bucket().list(folderOf(from)))
        await bucket().copy(keyOf(from, Number(name)), keyOf(to, Number(name)));
      await remove(from);
    },
    remove,
    async untouchedSince(time) {
      const untouched = new Map<string, boolean>();
      for await (const { name: key, modified } of bucket().list("staging")) {
        const [name = ""] = key.split("/");
        untouched.set(name, (untouched.get(name) ?? true) && modified < time);
      }
      return [...untouched.keys()].filter((name) => untouched.get(name));
    },
    async sizes(prefix) {
      const sizes = new Map<string, number>();
      for await (const { name: key, sizeBytes } of bucket().list("staging", prefix)) {
        const [name = ""] = key.split("/");
        sizes.set(name, (sizes.get(name) ?? 0) + sizeBytes);
      }
      return sizes;
    },
  };
}
