import { Key } from "../../domain/account/state.ts";
import { refuse } from "../../domain/errors.ts";
import { digest } from "../../domain/mint.ts";
import type { World } from "../scope.ts";

/** The account that an API key belongs to. */
export async function identify(world: World, apiKey: string, now: string): Promise<string> {
  const key = await world.get(Key, digest(apiKey));
  if (!key) throw refuse("UNAUTHORIZED", "This server does not know that API key.");
  if (key.expiresAt !== null && key.expiresAt <= now)
    throw refuse("UNAUTHORIZED", `That API key expired at ${key.expiresAt}.`);
  return key.accountId;
}
