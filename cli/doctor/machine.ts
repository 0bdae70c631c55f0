import { accessSync, constants, statSync } from "node:fs";
import { errorCatalogue, Refusal } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import { listPending } from "../client/journal.ts";
import { apiUrl, CONFIG_FILE, readConfig } from "../config/config.ts";
import { readContacts } from "../config/contacts.ts";
import { configPath } from "../config/directory.ts";
import { IDENTITIES_FILE, LEGACY_FILE, readIdentities } from "../config/identities.ts";
import { type Finding, outcomesOf } from "./finding.ts";

const FILES_WITH_KEYS = [
  CONFIG_FILE,
  IDENTITIES_FILE,
  `${IDENTITIES_FILE}.bak`,
  LEGACY_FILE,
  `${LEGACY_FILE}.migrated`,
];

const quoted = (path: string) => `'${path.replaceAll("'", `'\\''`)}'`;

function may(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

export function checkConfig(): Finding {
  const { ok, fail } = outcomesOf("config");
  try {
    apiUrl(readConfig());
    readIdentities();
    readContacts();
    listPending();
  } catch (error) {
    if (error instanceof Refusal) return fail(error.message, errorCatalogue[error.code].fix);
    throw error;
  }
  const directory = configPath();
  return may(directory, constants.F_OK) && !may(directory, constants.W_OK)
    ? fail(
        `${directory} cannot be written, and each write is saved there first.`,
        errorCatalogue.CONFIG_UNWRITABLE.fix,
      )
    : ok(`The settings in ${directory} can be read.`);
}

export function checkModes(): Finding {
  const { ok, warn } = outcomesOf("file modes");
  const paths = FILES_WITH_KEYS.map((name) => configPath(name));
  const open = paths.filter((path) => may(path, constants.F_OK) && statSync(path).mode & 0o077);
  return open.length === 0 || process.platform === "win32"
    ? ok("No file that can hold a key is open to other users.")
    : warn(
        `${plural(open.length, "file")} that can hold keys can be opened by other users.`,
        `Run \`chmod 600 ${open.map(quoted).join(" ")}\`.`,
      );
}

export function checkRequests(): Finding {
  const { ok, warn } = outcomesOf("requests");
  const { length } = listPending();
  return length === 0
    ? ok("No write is pending.")
    : warn(
        `The outcome of ${plural(length, "write")} is not known.`,
        "Run `rip request list`, then `rip request resume <key>`.",
      );
}

/** Whoever can read the store is its admin, so an agent that runs as this user would need no operator's approval. */
export async function checkStore(origin: string): Promise<Finding> {
  const { ok, warn } = outcomesOf("store");
  const { locate } = await import("../../src/offline.ts");
  const store = locate(origin, process.env);
  const reached = store?.databaseUrl
    ? "has the URL of the server's database"
    : store && may(store.dataDir, constants.R_OK) && `can read the server's store, ${store.dataDir}`;
  if (!reached) return ok("No store of this server was found that this OS user can read.");
  return warn(
    `This OS user ${reached}, so an agent that runs as it can act as an admin.`,
    "Where agents must not approve their own work, run the server as another OS user.",
  );
}
