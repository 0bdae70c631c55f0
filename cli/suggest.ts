import leven from "leven";
import type { Group } from "./command.ts";
import { everyCommand } from "./walk.ts";

const MOST_SUGGESTED = 4;

const sorted = (word: string) => [...word].sort().join("");

/** The names that `word` is the beginning of, and then those that it is a slip for. Swapped letters count as one slip. */
export function near(word: string, names: string[]): string[] {
  const typed = word.toLowerCase();
  const slips = (name: string) =>
    leven(typed, name) - Number(typed !== name && sorted(typed) === sorted(name));
  const least = Math.min(...names.map(slips), typed.length < 6 ? 1 : 2);
  const begun = names.filter((name) => typed.length > 2 && name.startsWith(typed));
  return [...new Set([...begun, ...names.filter((name) => slips(name) === least)])];
}

/** A sentence to follow an error's, or nothing. */
export const didYouMean = (meant: string[]) =>
  meant.length > 0
    ? ` Did you mean ${meant
        .slice(0, MOST_SUGGESTED)
        .map((each) => `\`${each}\``)
        .join(" or ")}?`
    : "";

/** What `word` may stand for in the group at `path`: a command further down of just that name, or one spelled like it. */
export async function commandsLike(word: string, group: Group, path: string[]): Promise<string[]> {
  const below = (await everyCommand(group, path))
    .map(([words]) => words)
    .filter((words) => words.at(-1) === word);
  const alike = near(word, Object.keys(group)).map((name) => [...path, name]);
  return [...below, ...alike].map((words) => ["rip", ...words].join(" "));
}
