import { hasExpired } from "../../domain/account/key.ts";
import { Key } from "../../domain/account/state.ts";
import type { Actor } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { digest } from "../../domain/mint.ts";
import { isLoginToken } from "../../domain/operator/login.ts";
import type { World } from "../scope.ts";

/** The terms of a bearer token, where it is an API key. */
export const findKey = (world: World, bearer: string | undefined) =>
  bearer === undefined || isLoginToken(bearer) ? undefined : world.get(Key, digest(bearer));

/** The terms of an API key that may be used. */
export async function identify(world: World, apiKey: string, actor: Actor, now: string): Promise<Key> {
  const key = await world.get(Key, digest(apiKey));
  if (!key) throw refuse("UNAUTHORIZED", "That API key has been revoked, or is not from this server.");
  if (hasExpired(key, now)) throw refuse("UNAUTHORIZED", `That API key expired at ${key.expiresAt}.`);
  if (key.mcpOnly && actor !== "mcp") throw refuse("UNAUTHORIZED", "That token was granted for MCP alone.");
  return key;
}
