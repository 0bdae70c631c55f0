import { existsSync } from "node:fs";
import { configPath } from "./directory.ts";
import { LEGACY_FILE } from "./identities.ts";

/** An old file that cannot be moved is left as it is, and stops no command. */
export async function migrateIfNeeded(): Promise<void> {
  const path = configPath(LEGACY_FILE);
  if (!existsSync(path)) return;
  const { migrateLegacyIdentity } = await import("./legacy.ts");
  await migrateLegacyIdentity(path).catch(({ message }) =>
    console.error(`${LEGACY_FILE} was not migrated: ${message}`),
  );
}
