import sql from "sql-template-tag";
import Type from "typebox";
import { Fields } from "../../domain/schema.ts";
import type { Theme } from "../../domain/theme/state.ts";
import { MountReference, mountSubject } from "../mount/subject.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { activeThemes, partitionsOf } from "./lookup.ts";
import { themes } from "./tables.ts";
import { ThemeEntry, ThemeName, ThemeView, themeEntries, themeView } from "./view.ts";

const MOST_ARCHIVED = 500;

const list = read({
  name: "agent.theme.list",
  summary: `List your themes on a mount, and if asked the ${MOST_ARCHIVED} that were archived last.`,
  routes: ["GET /v0/mounts/:mount/themes"],
  access: "account",
  input: Fields({ mount: MountReference, includeArchived: Type.Optional(Type.Boolean()) }),
  output: Type.Object({ themes: Type.Array(ThemeEntry) }),
  async handle(input, scope) {
    const mount = await resolve(mountSubject, input.mount, scope);
    const archived = input.includeArchived
      ? await scope.world.query<Theme>(sql`
          select ${themes.fields} from themes
          where partition = any(${partitionsOf(mount, scope)}) and archived_at is not null
          order by archived_at desc
          limit ${MOST_ARCHIVED}`)
      : [];
    return { themes: await themeEntries([...(await activeThemes(mount, scope)), ...archived], scope) };
  },
});

const show = read({
  name: "agent.theme.show",
  summary: "Show a theme with its state.",
  routes: ["GET /v0/mounts/:mount/themes/:slug"],
  access: "account",
  input: Fields(ThemeName.properties),
  output: ThemeView,
  handle: themeView,
});

export const themeReads = [list, show];
