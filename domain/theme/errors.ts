import type { ErrorKinds } from "../error-kind.ts";

export const themeErrors = {
  INVALID_THEME: {
    status: 400,
    fix: "Give the theme's state with `--summary` or `--summary-from`, not both.",
  },
  THEMES_NOT_ENABLED: { status: 409, fix: "Add a `themes` block to the manifest, and publish it again." },
  THEME_LIMIT_REACHED: { status: 409, fix: "Archive one that is done with: `rip agent theme archive`." },
} satisfies ErrorKinds;
