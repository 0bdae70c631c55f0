import { parseArgs } from "node:util";
import { refuse } from "../domain/errors.ts";
import { type Command, type Flags, type FlagValues, type Group, isCommand, text, toggle } from "./command.ts";
import { commandsLike, didYouMean, near } from "./suggest.ts";
import { assertSupported } from "./unsupported.ts";

/** Accepted anywhere on the command line. */
export const globalFlags = {
  agent: text("name", "Act as this local account, by alias or id."),
  profile: text("name", "Act with this operator's login; --agent then names an account that they supervise."),
  key: text("key", "A write's idempotency key; one is made if you give none."),
  offline: toggle("Read the store itself instead of asking the server."),
  json: toggle("Print the JSON envelope."),
  pretty: toggle("Print text."),
  "detailed-exit-codes": toggle("Exit with a code that tells the kinds of failure apart."),
  help: toggle("Show this help."),
} satisfies Flags;

type Globals = FlagValues<typeof globalFlags>;

const usage = (message: string) => refuse("USAGE", message);

/** After `--`, nothing is a flag. */
export function wantsFlag(words: string[], flag: string): boolean {
  const at = words.indexOf(flag);
  return at >= 0 && !words.slice(0, at).includes("--");
}

/** Follows the leading words down the tree, noting them in `path`. It stops at a command, or where they end. */
export async function findCommand(tree: Group, words: string[], path: string[]) {
  const rest = [...words];
  let node: Command | Group = tree;
  for (;;) {
    const at = nextName(rest);
    const word = rest[at];
    const group: Group = isCommand(node) ? (node.subcommands ?? {}) : node;
    const found = Object.entries(group).find(
      ([name, child]) => name === word || (!isCommand(child) && child.aliases?.includes(word ?? "")),
    );
    if (!found) {
      if (word === undefined || (isCommand(node) && !mistypes(word, node, rest[at - 1])))
        return { node, rest };
      if (node === tree) assertSupported(word);
      const meant = didYouMean(await commandsLike(word, group, path));
      const otherwise = ` It has: ${Object.keys(group).join(", ")}.`;
      throw usage(`\`${["rip", ...path].join(" ")}\` has no command ${word}.${meant || otherwise}`);
    }
    const [name, child] = found;
    path.push(name);
    rest.splice(at, 1);
    node = isCommand(child) ? child : await child.load();
  }
}

/** A command that takes no argument can mean only one of its subcommands by a word that is no flag's value. */
const mistypes = (word: string, { args, subcommands = {} }: Command, before = "") =>
  !args && !before.startsWith("-") && near(word, Object.keys(subcommands)).length > 0;

/** The index of the first word that is neither a flag nor a global flag's value. */
function nextName(words: string[]): number {
  let at = 0;
  while (words[at]?.startsWith("-")) at += Reflect.get(globalFlags, words[at]?.slice(2) ?? "")?.value ? 2 : 1;
  return at;
}

/** For a command that takes fields, those are the words after its argument that belong to no declared flag. */
export function partFields({ takesFields, flags }: Command, words: string[]) {
  if (!takesFields) return { declared: words };
  const { key: _field, ...known } = { ...globalFlags, ...flags };
  const rest = [...words];
  const declared = rest.splice(0, nextName(rest) + 1);
  const fields: string[] = [];
  while (rest.length > 0) {
    const [, name = "", inline] = /^--([^=]+)(=)?/.exec(rest[0] ?? "") ?? [];
    if (Object.hasOwn(known, name))
      declared.push(...rest.splice(0, Reflect.get(known, name).value && !inline ? 2 : 1));
    else fields.push(...rest.splice(0, 1));
  }
  return { declared, fields };
}

export function parseCommandLine(command: Command, words: string[]) {
  const declared: Flags = { ...globalFlags, ...command.flags };
  const options = Object.fromEntries(
    Object.entries(declared).map(([name, flag]) => [
      name,
      { type: flag.value ? "string" : "boolean" } as const,
    ]),
  );
  const given = new Map<string, string[]>();
  const positionals: string[] = [];
  let collecting = positionals;

  for (const token of parseArgs({ args: words, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") collecting.push(token.value);
    else if (token.kind === "option-terminator") collecting = positionals;
    else {
      const { name, rawName, value, inlineValue } = token;
      const flag = Object.hasOwn(declared, name) ? declared[name] : undefined;
      if (!flag) {
        const meant = didYouMean(
          name.length > 1 ? near(name, Object.keys(declared)).map((each) => `--${each}`) : [],
        );
        throw usage(
          `There is no flag ${rawName}.${meant || " Text that begins with a hyphen goes after `--`."}`,
        );
      }
      const tookNextFlag = !inlineValue && /^--[a-z][a-z-]*(=|$)/.test(value ?? "");
      if (flag.value && (value === undefined || tookNextFlag))
        throw usage(`${rawName} needs a value: <${flag.value}>.`);
      if (!flag.value && value !== undefined) throw usage(`${rawName} takes no value.`);
      if (flag.value && !flag.many && given.has(name)) throw usage(`${rawName} is given more than once.`);
      const values = [...(given.get(name) ?? []), value ?? ""];
      given.set(name, values);
      collecting = flag.many ? values : positionals;
    }
  }

  const valuesOf = (flags: Flags) =>
    Object.fromEntries(
      [...given].flatMap(([name, values]) =>
        flags[name] === declared[name] ? [[name, flags[name]?.read(values, name)]] : [],
      ),
    );
  return {
    args: nameArguments(command.args ?? [], positionals),
    flags: valuesOf(command.flags ?? {}),
    globals: valuesOf(globalFlags) as Globals,
  };
}

function nameArguments(names: string[], given: string[]) {
  const rest = [...given];
  const args: Record<string, string | string[] | undefined> = {};
  for (const name of names) {
    const bare = name.replace(/[.?]+$/, "");
    if (rest.length === 0 && !name.endsWith("?")) throw usage(`The argument <${bare}> is missing.`);
    args[bare] = name.includes("...") ? rest.splice(0) : rest.shift();
  }
  if (rest.length > 0)
    throw usage(`There is an argument too many: ${JSON.stringify(rest[0])}. Quote text that has spaces.`);
  return args;
}

/** The value of a flag that the command cannot do without. */
export function required<Value>(value: Value | undefined, flag: string): Value {
  if (value === undefined) throw refuse("MISSING_OPTION", `--${flag} is required.`);
  return value;
}

/** Refuses unless exactly one of these flags was given. */
export function exactlyOne<Values extends object>(flags: Values, names: (keyof Values & string)[]): void {
  const count = names.filter((name) => flags[name] !== undefined).length;
  if (count === 1) return;
  const listed = names.map((name) => `--${name}`).join(", ");
  throw refuse(count === 0 ? "MISSING_OPTION" : "CONFLICTING_OPTIONS", `Give exactly one of ${listed}.`);
}
