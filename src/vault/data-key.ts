import { createHmac, hash, randomBytes } from "node:crypto";
import sql from "sql-template-tag";
import { decrypt, encrypt } from "../../domain/cipher.ts";
import { refuse } from "../../domain/errors.ts";
import type { Db, Secrets } from "../../readmodels/scope.ts";
import type { Transactor } from "../db/database.ts";
import { firstMasterKey, type KeySource, masterKeys } from "./master-key.ts";

// Secrets are encrypted under a data key, and the head row holds that, encrypted under the master key. The chain's
// seals cover the encrypted secrets, so those can never change: rotating the master key rewrites only that one value.

const wrap = (masterKey: Buffer, dataKey: Buffer) => encrypt(masterKey, dataKey.toString("hex"));

/** The data key, from whichever of the master keys opens it. */
export function unwrap(wrapped: string, keys: Buffer[], owner = "this store"): Buffer {
  for (const key of keys) {
    try {
      return Buffer.from(decrypt(key, wrapped), "hex");
    } catch {
      // It was wrapped under another.
    }
  }
  throw refuse("WRONG_MASTER_KEY", `That is not the master key of ${owner}.`);
}

/** Null until a server has first started. */
export async function wrappedKey(db: Db): Promise<string | null> {
  const [head] = await db.query<{ wrapped: string | null }>(sql`select data_key as wrapped from head`);
  return head?.wrapped ?? null;
}

/** The store's data key, which its first server makes. */
export async function openDataKey(db: Db, source: KeySource): Promise<Buffer> {
  if (!(await wrappedKey(db))) {
    const made = wrap(firstMasterKey(source), randomBytes(32));
    await db.query(sql`update head set data_key = ${made} where data_key is null`);
  }
  return unwrap(`${await wrappedKey(db)}`, masterKeys(source));
}

/** Puts the data key under another master key. Doing it twice is harmless. */
export function rewrap(db: Transactor, current: Buffer, next: Buffer): Promise<void> {
  return db.transaction(async (locked) => {
    await locked.query(sql`select from head for update`);
    const dataKey = unwrap(`${await wrappedKey(locked)}`, [current, next]);
    await locked.query(sql`update head set data_key = ${wrap(next, dataKey)}`);
  });
}

export function secretsUnder(key: Buffer | undefined): Secrets {
  const held = () => {
    if (!key) throw refuse("NETWORK_ERROR", "Only a running server can open secrets.");
    return key;
  };
  return {
    seal: (text) => encrypt(held(), text),
    open: (sealed) => decrypt(held(), sealed),
    fingerprint: (text) =>
      createHmac("sha256", hash("sha256", held(), "buffer"))
        .update(text)
        .digest("hex"),
  };
}
