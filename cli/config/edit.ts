import { closeSync, openSync } from "node:fs";
import { CONFIG_FILE, type Config, readConfig } from "./config.ts";
import { CONTACTS_FILE, type Contacts, readContacts } from "./contacts.ts";
import { configPath, writable, writeConfigFile } from "./directory.ts";
import { IDENTITIES_FILE, type Identities, type Identity, readIdentities } from "./identities.ts";

export interface LocalState {
  identities: Identities;
  config: Config;
  contacts: Contacts;
}

/** Changes the local files under a lock, so that of two commands at once neither loses its key. */
export async function editLocalState<Result>(edit: (state: LocalState) => Result): Promise<Result> {
  const { waitForLockSync } = await import("fs-native-extensions");
  const path = configPath("lock");
  const lock = writable(path, () => openSync(path, "a", 0o600));
  try {
    waitForLockSync(lock);
    const state = { identities: readIdentities(), config: readConfig(), contacts: readContacts() };
    const before = structuredClone(state);
    const result = edit(state);
    const changed = (part: keyof LocalState) => JSON.stringify(state[part]) !== JSON.stringify(before[part]);
    if (changed("identities")) {
      writeConfigFile(configPath(`${IDENTITIES_FILE}.bak`), before.identities);
      writeConfigFile(configPath(IDENTITIES_FILE), state.identities);
    }
    if (changed("config")) writeConfigFile(configPath(CONFIG_FILE), state.config);
    if (changed("contacts")) writeConfigFile(configPath(CONTACTS_FILE), state.contacts);
    return result;
  } finally {
    closeSync(lock);
  }
}

/** What is stored of an account, or the start of an entry for one whose keypair is not on this machine. */
export const savedIdentity = (identities: Identities, accountId: string, origin: string): Identity =>
  identities[accountId] ?? { accountId, publicKey: "", secretKey: "", apiKey: "", origin };
