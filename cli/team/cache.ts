import { refuse } from "../../domain/errors.ts";
import { commaList } from "../../domain/text.ts";
import { configPath, readConfigFile, writeConfigFile } from "../config/directory.ts";

interface Known {
  id: string;
  name: string;
  slug: string;
  role: string;
}

type Cache = Record<string, Known & { alias?: string; syncedAt: string }>;

const path = () => configPath("teams.json");

/** A map, because a slug such as `constructor` is no property of an object. */
const load = () => new Map(Object.entries(readConfigFile<Cache>(path()) ?? {}));

const save = (cache: ReturnType<typeof load>) =>
  writeConfigFile(path(), Object.fromEntries(cache), { flush: false });

/** The slug that a local alias stands for. Any other name is left as it is. */
export const teamIn = (name: string) =>
  [...load().values()].find(({ alias }) => alias === name)?.slug ?? name;

/** The teams in a list such as `research,ops`. */
export const teamsIn = (list: string) => commaList(list).map(teamIn);

/** The input fields in which operations take a team. */
const TEAM_FIELDS = ["team", "teamSlug"];

/** An input that names teams by their slugs, so that an alias works in every command that takes a team. */
export function withTeamSlug(input: Record<string, unknown>) {
  const named = { ...input };
  for (const field of TEAM_FIELDS) {
    const value = input[field];
    if (typeof value === "string") named[field] = teamIn(value);
  }
  return named;
}

/** Caches teams, and keeps their aliases. With `only`, the teams that are not among them are forgotten. */
export function remember(teams: Known[], { only = false } = {}): void {
  const before = load();
  const cache = only ? new Map() : before;
  const syncedAt = new Date().toISOString();
  for (const { id, name, slug, role } of teams) {
    cache.set(slug, { id, name, slug, alias: before.get(slug)?.alias, role, syncedAt });
  }
  save(cache);
}

export function forget(slug: string): void {
  const cache = load();
  if (cache.delete(slug)) save(cache);
}

/** An alias that named two teams could send an artifact to the wrong one. */
export function setAlias(slug: string, alias: string | undefined): void {
  const cache = load();
  const team = cache.get(slug);
  if (!team) throw refuse("TEAM_NOT_FOUND", `The team ${slug} is not in the local cache.`);
  if (alias === "" || alias?.includes(","))
    throw refuse("USAGE", "An alias cannot be empty, or hold a comma.");
  const other = [...cache.values()].find(
    (each) => each !== team && alias && [each.slug, each.alias].includes(alias),
  );
  if (other) throw refuse("ALIAS_TAKEN", `${alias} already names the team ${other.slug}.`);
  team.alias = alias;
  save(cache);
}
