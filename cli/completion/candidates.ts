import { type Flags, type Group, isCommand } from "../command.ts";
import { findCommand, globalFlags } from "../parse.ts";

type Candidate = [word: string, meaning: string];

/** What may stand in place of the last of `words`, which is the one being typed. */
export async function candidates(tree: Group, words: string[]): Promise<Candidate[]> {
  const typing = words.at(-1) ?? "";
  const offered = await following(tree, words.slice(0, -1), typing.startsWith("-"));
  return offered.filter(([word]) => word.startsWith(typing));
}

async function following(tree: Group, typed: string[], wantsFlag: boolean): Promise<Candidate[]> {
  if (typed.includes("--")) return [];
  const found = await findCommand(tree, typed, []).catch(() => undefined);
  if (!found) return [];
  const { node } = found;
  const flags: Flags = { ...(isCommand(node) && node.flags), ...globalFlags };
  const named = Object.entries(flags).map(([name, flag]) => ({ word: `--${name}`, ...flag }));
  const value = named.find(({ word }) => word === typed.at(-1))?.value;
  if (value) return value.includes("|") ? value.split("|").map((choice) => [choice, ""]) : [];
  if (wantsFlag) return named.map(({ word, help }) => [word, help]);
  const group = isCommand(node) ? (node.subcommands ?? {}) : node;
  return Object.entries(group).map(([name, { summary }]) => [name, summary]);
}
