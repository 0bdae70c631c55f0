import { entity } from "../entity.ts";
import {
  ThemeArchived,
  ThemePinned,
  ThemeRemoved,
  ThemeRestored,
  ThemeStarted,
  ThemeUnpinned,
} from "./events.ts";

/** A line of work that outlasts a session. Its name and its state are the title and the text of its artifact. */
export interface Theme {
  id: string;
  mountId: string;
  partition: string;
  slug: string;
  artifactId: string;
  /** The accounts whose current theme it is. */
  pinnedBy: string[];
  createdAt: string;
  archivedAt: string | null;
}

export const Theme = entity<Theme>("theme", {
  owner: () => null,
  evolve: (on) => [
    on.create(ThemeStarted, "themeId", ({ themeId: _, ...started }, { occurredAt }) => ({
      ...started,
      pinnedBy: [],
      createdAt: occurredAt,
      archivedAt: null,
    })),
    on.change(ThemePinned, "themeId", ({ pinnedBy }, { accountId }) => ({
      pinnedBy: [...pinnedBy, accountId],
    })),
    on.change(ThemeUnpinned, "themeId", ({ pinnedBy }, { accountId }) => ({
      pinnedBy: pinnedBy.filter((id) => id !== accountId),
    })),
    on.change(ThemeArchived, "themeId", (_theme, _data, { occurredAt }) => ({
      pinnedBy: [],
      archivedAt: occurredAt,
    })),
    on.change(ThemeRestored, "themeId", () => ({ archivedAt: null })),
    on.change(ThemeRemoved, "themeId", () => null),
  ],
});
