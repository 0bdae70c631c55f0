import type { Readable } from "node:stream";
import type { Success } from "../domain/envelope.ts";
import { refuse } from "../domain/errors.ts";
import type { Client } from "./client/client.ts";

export interface Flag<Value = unknown> {
  help: string;
  /** What help calls its value. A flag without one is a switch. */
  value?: string;
  /** It may be repeated, and also takes the bare words after it. */
  many?: true;
  read(given: string[], name: string): Value;
}

export const toggle = (help: string): Flag<true> => ({ help, read: () => true });

export const text = (value: string, help: string): Flag<string> => ({
  help,
  value,
  read: ([given = ""]) => given,
});

export const list = (value: string, help: string): Flag<string[]> => ({
  help,
  value,
  many: true,
  read: (given) => given,
});

export const integer = (value: string, help: string): Flag<number> => ({
  help,
  value,
  read([given = ""], name) {
    if (/^-?\d{1,15}$/.test(given)) return Number(given);
    throw refuse("USAGE", `--${name} takes a whole number, not ${JSON.stringify(given)}.`);
  },
});

export const choice = <const Choice extends string>(
  choices: readonly Choice[],
  help: string,
): Flag<Choice> => ({
  help,
  value: choices.join("|"),
  read([given], name) {
    const chosen = choices.find((each) => each === given);
    if (chosen) return chosen;
    throw refuse("USAGE", `--${name} takes one of ${choices.join(", ")}, not ${JSON.stringify(given)}.`);
  },
});

export type Flags = Record<string, Flag>;

export type FlagValues<Declared extends Flags> = {
  [Name in keyof Declared]?: ReturnType<Declared[Name]["read"]>;
};

type Bare<Name extends string> = Name extends `${infer Rest}${"?" | "..."}` ? Bare<Rest> : Name;

/** An argument's name is `name`, `name?` when it may be left out, `name...` for one or more, or `name...?` for any number. */
type ArgumentValues<Name extends string> = {
  [Each in Name as Bare<Each>]: Each extends `${string}...${string}`
    ? string[]
    : Each extends `${string}?`
      ? string | undefined
      : string;
};

/** An envelope, bytes to print as they are, or nothing when the command has printed for itself. */
export type Result<Data = unknown> = Success<Data> | Readable | undefined;

interface Definition<Args, Declared extends Flags, Data> {
  summary: string;
  example: string;
  flags?: Declared;
  /** What it prints when the caller does not say. Without this, a terminal gets text and a pipe the envelope. */
  prints?: "text" | "json";
  /** Flags that are not declared, and `--key`, are handed to it as they were typed. */
  takesFields?: true;
  /** Its standard output carries a protocol, so a failure goes to standard error alone. */
  ownsStdout?: true;
  /** Commands below this one, as `inbox clear` is below `inbox`. */
  subcommands?: Group;
  run(call: {
    args: Args;
    flags: FlagValues<Declared>;
    fields?: string[];
    client: Client;
  }): Promise<Result<Data>>;
  /** Without it the envelope is printed, whatever was asked for. */
  text?(data: Data): string;
}

export interface Command extends Definition<Record<string, string | string[] | undefined>, Flags, unknown> {
  args?: string[];
}

export function command<
  Data,
  const Name extends string = never,
  Declared extends Flags = Record<never, never>,
>(definition: { args?: Name[] } & Definition<ArgumentValues<Name>, Declared, Data>): Command {
  // The parser gives `run` exactly the arguments and flags that were declared.
  return definition as Command;
}

export interface Branch {
  summary: string;
  aliases?: string[];
  load(): Promise<Command | Group>;
}

export type Group = { [name: string]: Command | Branch };

export const isCommand = (node: Command | Group | Branch): node is Command =>
  typeof Reflect.get(node, "run") === "function";
