import { refuse } from "../../domain/errors.ts";
import { isSameSecret } from "../../domain/mint.ts";
import { linkTo } from "../../domain/operator/links.ts";
import { Operator } from "../../domain/operator/state.ts";
import { DAY_MS } from "../../domain/time.ts";
import type { Scope, World } from "../../readmodels/scope.ts";

const LIFETIME_MS = DAY_MS;

/** The token is its expiry, vouched for by the master key. Every node knows it, and nothing is stored. */
const tokenUntil = (expiry: number, { secrets }: Scope) =>
  `${expiry}.${secrets.fingerprint(`setup\n${expiry}`)}`;

export const isSetUp = async (world: World) => (await world.find(Operator, { admin: true })).length > 0;

/** The link that makes the first admin, while there is none. */
export async function setupLink(scope: Scope): Promise<string | undefined> {
  if (await isSetUp(scope.world)) return undefined;
  return linkTo(scope.settings.publicUrl, "setup", tokenUntil(Date.parse(scope.now) + LIFETIME_MS, scope));
}

export function assertSetupToken(token: string, scope: Scope): void {
  const expiry = Number.parseInt(token, 10);
  if (expiry > Date.parse(scope.now) && isSameSecret(token, tokenUntil(expiry, scope))) return;
  throw refuse(
    "INVALID_CODE",
    "That setup link is wrong or has expired. `rip serve` prints one at each start.",
  );
}
