import { Unmounted } from "../../domain/mount/events.ts";
import { Fields } from "../../domain/schema.ts";
import { ThemeArchived, ThemeRemoved } from "../../domain/theme/events.ts";
import { Theme } from "../../domain/theme/state.ts";
import { mountSubject } from "../../readmodels/mount/subject.ts";
import { themeNamed } from "../../readmodels/theme/lookup.ts";
import { ThemeName, ThemeView, themeView } from "../../readmodels/theme/view.ts";
import { cascade } from "../cascade.ts";
import { write } from "../operation.ts";
import { upsert } from "./upsert.ts";

const archive = write({
  name: "agent.theme.archive",
  summary: "Put a theme aside. It keeps its state, and no longer counts towards the limit.",
  routes: ["POST /v0/mounts/:mount/themes/:slug/archive"],
  access: "account",
  input: Fields(ThemeName.properties),
  output: ThemeView,
  on: { mount: mountSubject },
  async decide({ input, subject: mount }, scope) {
    const { id: themeId, archivedAt } = await themeNamed(mount, input.slug, scope);
    return {
      events: archivedAt ? [] : [ThemeArchived.of({ themeId })],
      answer: () => ({ mount: mount.id, slug: input.slug }),
    };
  },
  present: { from: ThemeName, make: themeView },
});

export const themeWrites = [upsert, archive];

export const themesGoWithMount = cascade(Unmounted, async ({ mountId }, world) =>
  (await world.find(Theme, { mountId })).map(({ id }) => ThemeRemoved.of({ themeId: id })),
);
