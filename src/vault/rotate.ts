import { refuse } from "../../domain/errors.ts";
import type { Environment } from "../settings.ts";
import { keyFile, masterKeys, parseKey, prepareNextKey, promoteNextKey } from "./master-key.ts";

/** Where the keys are after a rotation. A key that is given in the environment has no file. */
export interface Rotated {
  keyFile: string | null;
  formerKeyFile: string | null;
}

/**
 * Changes the master key. `rewrap` has the store take the new one. A key that is kept in a file is durable before
 * that, and a server tries both, so a crash at any point leaves a store that opens.
 */
export async function rotateMasterKey(
  dataDir: string,
  env: Environment,
  rewrap: (keys: { current: string; next: string }) => Promise<unknown>,
): Promise<Rotated> {
  const given = env.RIPLOG_MASTER_KEY || undefined;
  const [current] = masterKeys({ given, dataDir });
  const wanted = env.RIPLOG_NEW_MASTER_KEY
    ? parseKey(env.RIPLOG_NEW_MASTER_KEY, "RIPLOG_NEW_MASTER_KEY")
    : undefined;
  if (wanted?.equals(current)) throw refuse("USAGE", "RIPLOG_NEW_MASTER_KEY is the key that is in use.");
  const next = given ? wanted : prepareNextKey(dataDir, wanted);
  if (!next) throw refuse("USAGE", "With RIPLOG_MASTER_KEY set, give the new key as RIPLOG_NEW_MASTER_KEY.");
  if (wanted && !wanted.equals(next))
    throw refuse(
      "USAGE",
      "A rotation to another key is unfinished. Finish it first, without RIPLOG_NEW_MASTER_KEY.",
    );
  await rewrap({ current: current.toString("hex"), next: next.toString("hex") });
  if (given) return { keyFile: null, formerKeyFile: null };
  return { keyFile: keyFile(dataDir), formerKeyFile: promoteNextKey(dataDir) };
}
