import { refuse } from "../../domain/errors.ts";
import type { Origin } from "../../domain/event.ts";
import * as events from "../../domain/theme/events.ts";
import { assertRoom } from "../../domain/theme/rules.ts";
import { Theme } from "../../domain/theme/state.ts";
import { mountSubject } from "../../readmodels/mount/subject.ts";
import { type Aspect, aspect, GONE, guarded, reverses, touch } from "../undo/aspect.ts";
import { inversesOf, none } from "../undo/inverse.ts";

const standingOf = (theme: Theme | undefined, accountId: string) => {
  if (!theme || theme.archivedAt) return "archived";
  return theme.pinnedBy.includes(accountId) ? "current" : "active";
};

/** How a theme stands for one account. Its name and state are its artifact's, and are put back as that is. */
const standing: Aspect<Theme> = aspect("standing", {
  entity: Theme,
  value: standingOf,
  open: async () => undefined,
  async restore({ id: themeId, key: accountId, before, present }, _opened, scope) {
    await guarded(mountSubject, present.mountId, scope);
    const [now, wanted] = [standingOf(present, accountId), standingOf(before, accountId)];
    if (wanted === "archived")
      return { does: "archive the theme", events: [events.ThemeArchived.of({ themeId })] };

    const active = await scope.world.find(Theme, { partition: present.partition, archivedAt: null });
    const others = active.filter(({ id }) => !reverses(scope, standing, id, accountId));
    if (now === "archived") assertRoom(others);
    if (wanted === "current" && others.some(({ pinnedBy }) => pinnedBy.includes(accountId)))
      throw refuse("UNDO_CONFLICT", `Another theme than ${present.slug} has since become the current one.`);
    return {
      does: `make the theme ${wanted}`,
      events: [
        ...(now === "archived" ? [events.ThemeRestored.of({ themeId })] : []),
        ...(now === "current" ? [events.ThemeUnpinned.of({ themeId, accountId })] : []),
        ...(wanted === "current" ? [events.ThemePinned.of({ themeId, accountId })] : []),
      ],
    };
  },
});

const ofTheme = ({ themeId }: { themeId: string }, { accountId }: Origin) =>
  touch(standing, themeId, { key: accountId ?? "" });

export const themeInverses = inversesOf(events, {
  ThemeStarted: ofTheme,
  ThemePinned: ofTheme,
  ThemeUnpinned: ofTheme,
  ThemeArchived: ofTheme,
  ThemeRestored: ofTheme,
  ThemeRemoved: none(GONE),
});
