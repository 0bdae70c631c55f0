import type { AccountCaller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { themeLayer } from "../../domain/theme/rules.ts";
import { Theme } from "../../domain/theme/state.ts";
import type { Scope } from "../scope.ts";

/** No route names an operator: a mount's themes are always those of the caller's own partition. */
export const partitionOf = (mount: HeldMount, { caller }: Scope<AccountCaller>) =>
  themeLayer(mount, caller.accountId).partition;

export async function activeThemes(mount: HeldMount, scope: Scope<AccountCaller>): Promise<Theme[]> {
  const found = await scope.world.find(Theme, { partition: partitionOf(mount, scope), archivedAt: null });
  return found.sort((one, other) => (one.slug < other.slug ? -1 : 1));
}

export const findTheme = (mount: HeldMount, slug: string, scope: Scope<AccountCaller>) =>
  scope.world.one(Theme, { partition: partitionOf(mount, scope), slug });

export async function themeNamed(mount: HeldMount, slug: string, scope: Scope<AccountCaller>) {
  const theme = await findTheme(mount, slug, scope);
  if (!theme) throw refuse("NOT_FOUND", `The mount has no theme ${slug} that you can see.`);
  return theme;
}
