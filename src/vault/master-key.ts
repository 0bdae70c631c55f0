import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { refuse } from "../../domain/errors.ts";
import { syncPath } from "../store/sync.ts";

/** The master key is `given`, as RIPLOG_MASTER_KEY, or else in a file in the data directory. */
export interface KeySource {
  given?: string;
  dataDir: string;
}

export const keyFile = (dataDir: string) => join(dataDir, "master.key");

/** A rotation writes the new key here before the store hears of it. */
const nextFile = (dataDir: string) => `${keyFile(dataDir)}.next`;

export function parseKey(hex: string, source: string): Buffer {
  if (!/^[0-9a-f]{64}$/i.test(hex)) throw refuse("INVALID_SETTING", `${source} must be 64 hex digits.`);
  return Buffer.from(hex, "hex");
}

const readKey = (file: string) => parseKey(readFileSync(file, "utf8").trim(), file);

/** The keys that may be the store's: one, or two after a rotation that was cut short. */
export function masterKeys({ given, dataDir }: KeySource): [Buffer, ...Buffer[]] {
  if (given) return [parseKey(given, "RIPLOG_MASTER_KEY")];
  const [first, ...rest] = [keyFile(dataDir), nextFile(dataDir)].filter(existsSync).map(readKey);
  if (first) return [first, ...rest];
  throw refuse("WRONG_MASTER_KEY", `RIPLOG_MASTER_KEY is not set, and there is no ${keyFile(dataDir)}.`);
}

/** The key for a new store. */
export const firstMasterKey = ({ given, dataDir }: KeySource) =>
  given ? parseKey(given, "RIPLOG_MASTER_KEY") : keepOnce(keyFile(dataDir));

/** Writes down the key to rotate to, unless an earlier rotation has. Answers the one that is written. */
export const prepareNextKey = (dataDir: string, key?: Buffer) => keepOnce(nextFile(dataDir), key);

/** Puts the next key in the place of the last, which earlier backups need. Answers where that is kept. */
export function promoteNextKey(dataDir: string): string {
  const file = keyFile(dataDir);
  const retired = `${file}.until-${new Date().toISOString().replaceAll(":", "")}`;
  linkSync(file, retired);
  renameSync(nextFile(dataDir), file);
  syncPath(dataDir);
  return retired;
}

/** Linking fails if the name is taken, so of two processes that come together both end up with the same key. */
function keepOnce(file: string, key: Buffer = randomBytes(32)): Buffer {
  if (existsSync(file)) return readKey(file);
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, `${key.toString("hex")}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
  syncPath(dirname(file));
  return readKey(file);
}
