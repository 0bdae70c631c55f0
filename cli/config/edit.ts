import { closeSync, openSync } from "node:fs";
import { CONFIG_FILE, type Config, readConfig } from "./config.ts";
import { configPath, writable, writeConfigFile } from "./directory.ts";
import { IDENTITIES_FILE, type Identities, readIdentities } from "./identities.ts";

export interface LocalState {
  identities: Identities;
  config: Config;
}

/** Changes the identities and the config under a lock, so that of two commands at once neither loses its key. */
export async function editLocalState<Result>(edit: (state: LocalState) => Result): Promise<Result> {
  const { waitForLockSync } = await import("fs-native-extensions");
  const path = configPath("lock");
  const lock = writable(path, () => openSync(path, "a", 0o600));
  try {
    waitForLockSync(lock);
    const state = { identities: readIdentities(), config: readConfig() };
    const before = { identities: JSON.stringify(state.identities), config: JSON.stringify(state.config) };
    const result = edit(state);
    if (JSON.stringify(state.identities) !== before.identities) {
      writeConfigFile(configPath(`${IDENTITIES_FILE}.bak`), JSON.parse(before.identities));
      writeConfigFile(configPath(IDENTITIES_FILE), state.identities);
    }
    if (JSON.stringify(state.config) !== before.config)
      writeConfigFile(configPath(CONFIG_FILE), state.config);
    return result;
  } finally {
    closeSync(lock);
  }
}
