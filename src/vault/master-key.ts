import { createHmac, hash, randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decrypt, encrypt } from "../../domain/cipher.ts";
import { refuse } from "../../domain/errors.ts";
import type { Secrets } from "../../readmodels/scope.ts";
import { syncPath } from "../store/sync.ts";

/** `given` is RIPLOG_MASTER_KEY. Without it, a key is made once and kept in the data directory. */
export function masterKey(given: string | undefined, dataDir: string): Buffer {
  const file = join(dataDir, "master.key");
  if (!given && !existsSync(file)) create(file, dataDir);
  const hex = given ?? readFileSync(file, "utf8").trim();
  if (!/^[0-9a-f]{64}$/i.test(hex)) {
    throw refuse("INVALID_SETTING", `${given ? "RIPLOG_MASTER_KEY" : file} must be 64 hex digits.`);
  }
  return Buffer.from(hex, "hex");
}

/** Linking fails if the name is taken, so of two nodes that start together both end up with the same key. */
function create(file: string, dataDir: string): void {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
  syncPath(dataDir);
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
