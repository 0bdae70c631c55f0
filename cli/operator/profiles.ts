import { refuse } from "../../domain/errors.ts";
import { configPath, readConfigFile, writeConfigFile } from "../config/directory.ts";

/** An operator at one server, under a name that `--profile` selects. */
export interface Profile {
  /** `<profile>@<origin>`, in the file and in the keyring alike, so a login goes only to its own server. */
  id: string;
  operator?: string;
  /** The keyring holds its login. */
  kept?: boolean;
}

const file = () => configPath("profiles.json");

/** The file holds no secret. */
const readProfiles = () => readConfigFile<Record<string, Omit<Profile, "id">>>(file()) ?? {};

export function readProfile(name: string | undefined, origin: string): Profile {
  if (name !== undefined && !/^[\w.-]{1,64}$/.test(name))
    throw refuse("USAGE", "--profile takes 1 to 64 letters, digits, dots, hyphens or underscores.");
  const id = `${name ?? "default"}@${origin}`;
  return { ...readProfiles()[id], id };
}

export const saveProfile = ({ id, ...profile }: Profile) =>
  writeConfigFile(file(), { ...readProfiles(), [id]: profile });
