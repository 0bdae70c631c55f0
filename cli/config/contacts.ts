import { configPath, readConfigFile } from "./directory.ts";

export interface LocalContact {
  agent_id: string;
  alias?: string;
  notes?: string;
  server_id?: string;
}

export type Contacts = Record<string, LocalContact>;

export const CONTACTS_FILE = "contacts.json";

/** It has no prototype, so that a name such as `constructor` is only a name. */
export const readContacts = (): Contacts =>
  Object.setPrototypeOf(readConfigFile(configPath(CONTACTS_FILE)) ?? {}, null);

/** The id that a contact's name stands for. An id or an alias is left as it is. */
export const accountIn = (name: string) =>
  name.startsWith("rip1") ? name : (readContacts()[name]?.agent_id ?? name);

/** The input fields in which operations take other accounts. */
const ACCOUNT_FIELDS = ["to", "collaborators", "agent_id", "agentId", "audience"];

/** An input that names no contacts, so that a name works in every command that takes an account. */
export function withContactIds(input: Record<string, unknown>) {
  const named = { ...input };
  for (const field of ACCOUNT_FIELDS) {
    const value = input[field];
    if (typeof value === "string") named[field] = accountIn(value);
    else if (Array.isArray(value)) named[field] = value.map(accountIn);
  }
  return named;
}
