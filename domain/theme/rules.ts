import { refuse } from "../errors.ts";
import type { NewEvent } from "../event.ts";
import type { Guard } from "../guard.ts";
import { type Layer, privateLayer, teamLayer } from "../memory/layers.ts";
import type { HeldMount } from "../mount/rights.ts";
import type { Sitting } from "../session/guards.ts";
import { ThemePinned, ThemeUnpinned } from "./events.ts";
import type { Theme } from "./state.ts";

const MOST_ACTIVE = 32;

export const themesEnabled: Guard<Sitting> = {
  code: "THEMES_NOT_ENABLED",
  holds: "The agent's manifest has a themes block.",
  blocks: ({ agent }) => !agent.manifest.themes && `${agent.slug} does not keep themes.`,
};

/** On a personal mount there is no team to share them with, so they are private whatever their scope. */
export const themeLayer = (mount: HeldMount, accountId: string): Layer =>
  (mount.agent?.manifest.themes?.scope === "team" && teamLayer(mount)) || privateLayer(mount, accountId);

export function assertRoom(active: Theme[]): void {
  if (active.length >= MOST_ACTIVE)
    throw refuse("THEME_LIMIT_REACHED", `There are ${MOST_ACTIVE} active themes, which is the limit.`);
}

/** An account has one current theme on a mount, or none. */
export function pin(themeId: string, isCurrent: boolean, accountId: string, active: Theme[]): NewEvent[] {
  const pinned = active.find(({ pinnedBy }) => pinnedBy.includes(accountId));
  if ((pinned?.id === themeId) === isCurrent) return [];
  return [
    ...(pinned ? [ThemeUnpinned.of({ themeId: pinned.id, accountId })] : []),
    ...(isCurrent ? [ThemePinned.of({ themeId, accountId })] : []),
  ];
}
