import { randomBytes, randomFillSync, randomUUID } from "node:crypto";
import { v7 } from "uuid";
import type { Mint } from "../../domain/mint.ts";

const UUID_BYTES = 16;
const pool = Buffer.alloc(UUID_BYTES * 256);
let used = pool.length;

/** Asking the system for randomness costs more than all the rest of making an id, so it is asked in bulk. */
function random(): Uint8Array {
  if (used === pool.length) {
    randomFillSync(pool);
    used = 0;
  }
  used += UUID_BYTES;
  return pool.subarray(used - UUID_BYTES, used);
}

export const mint: Mint = {
  id: () => v7({ random: random() }),
  randomId: () => randomUUID(),
  token: (prefix) => prefix + randomBytes(32).toString("hex"),
};
