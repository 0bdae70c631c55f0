import { randomUUID } from "node:crypto";
import type { Commit, StoredEvent } from "../../domain/commit.ts";
import type { NewEvent } from "../../domain/event.ts";
import { digest } from "../../domain/mint.ts";
import { model } from "../model.ts";

/** Content, with the salt that keeps it from being guessed from its seal once both are gone. */
export interface Entry {
  salt: string;
  value: Record<string, unknown>;
}

/** A commit's content: a place for each event, in order, and a last one for the receipt. */
export type Entries = (Entry | null)[];

export const sealOf = ({ salt, value }: Entry) => digest(salt + JSON.stringify(value));

/** The seal that each of a commit's entries must have. */
export const sealsOf = (commit: Commit) => [...commit.events.map((event) => event.seal), commit.receipt];

export function seal(value: Entry["value"]): { entry: Entry; seal: string } {
  const entry = { salt: randomUUID(), value };
  return { entry, seal: sealOf(entry) };
}

/** Parts an event into its structure, for the log, and its content, for the vault. Undeclared fields are dropped. */
export function split({ type, data }: NewEvent): { stored: StoredEvent; entry: Entry | null } {
  const { version, structure, content } = model.event(type).definition;
  const stored = { type, v: version, data: pick(data, structure) };
  const value = pick(data, content);
  if (Object.keys(value).length === 0) return { stored, entry: null };
  const sealed = seal(value);
  return { stored: { type, v: version, data: stored.data, seal: sealed.seal }, entry: sealed.entry };
}

/** A commit's events, each with whatever content of it is left. */
export const unseal = (commit: Commit, entries: Entries | null): NewEvent[] =>
  commit.events.map(({ type, data }, index) => ({ type, data: { ...data, ...entries?.[index]?.value } }));

function pick(data: NewEvent["data"], fields: object): Record<string, unknown> {
  const picked: Record<string, unknown> = {};
  for (const field in fields) picked[field] = data[field];
  return picked;
}
