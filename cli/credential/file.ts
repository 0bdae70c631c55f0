import { homedir } from "node:os";
import { join } from "node:path";
import { readConfigFile, writeConfigFile } from "../config/directory.ts";

type Credentials = Map<string, Record<string, string>>;

/** Skills read this file themselves, so TOKENRIP_CONFIG_DIR does not move it. */
const path = () => join(process.env.TOKENRIP_HOME || homedir(), ".config", "tokenrip", "credentials.json");

export const readCredentials = (): Credentials =>
  new Map(Object.entries(readConfigFile<Record<string, Record<string, string>>>(path()) ?? {}));

export const writeCredentials = (credentials: Credentials) =>
  writeConfigFile(path(), Object.fromEntries(credentials));
