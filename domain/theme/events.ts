import Type from "typebox";
import { event } from "../event.ts";
import { Uuid } from "../schema.ts";

const themeId = Uuid;

export const ThemeStarted = event("theme.started", {
  structure: { themeId, mountId: Uuid, partition: Type.String(), slug: Type.String(), artifactId: Uuid },
});

export const ThemePinned = event("theme.pinned", { structure: { themeId, accountId: Type.String() } });

export const ThemeUnpinned = event("theme.unpinned", { structure: { themeId, accountId: Type.String() } });

/** It is nobody's current theme any more. */
export const ThemeArchived = event("theme.archived", { structure: { themeId } });

export const ThemeRestored = event("theme.restored", { structure: { themeId } });

/** Its artifact goes by an event of its own. */
export const ThemeRemoved = event("theme.removed", { structure: { themeId } });
