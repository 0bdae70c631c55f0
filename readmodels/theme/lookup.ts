import type { AccountCaller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { teamLayer } from "../../domain/memory/layers.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { themeLayer } from "../../domain/theme/rules.ts";
import { Theme } from "../../domain/theme/state.ts";
import type { Scope } from "../scope.ts";

/**
 * No route names an operator: a mount's themes are always those of the caller's own partition. A detached mount
 * has no manifest to say whether that is the team's or the private one, and so shows both.
 */
export function partitionsOf(mount: HeldMount, { caller: { accountId } }: Scope<AccountCaller>) {
  const layers = [themeLayer(mount, accountId), mount.agent ? null : teamLayer(mount)];
  return layers.flatMap((layer) => layer?.partition ?? []);
}

export async function activeThemes(mount: HeldMount, scope: Scope<AccountCaller>): Promise<Theme[]> {
  const found = await scope.world.find(Theme, { partition: partitionsOf(mount, scope), archivedAt: null });
  return found.sort((one, other) => (one.slug < other.slug ? -1 : 1));
}

export const findTheme = async (mount: HeldMount, slug: string, scope: Scope<AccountCaller>) =>
  (await scope.world.find(Theme, { partition: partitionsOf(mount, scope), slug })).at(0);

export async function themeNamed(mount: HeldMount, slug: string, scope: Scope<AccountCaller>) {
  const theme = await findTheme(mount, slug, scope);
  if (!theme) throw refuse("NOT_FOUND", `The mount has no theme ${slug} that you can see.`);
  return theme;
}
