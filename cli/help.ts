import type { Command, Flags, Group } from "./command.ts";
import { globalFlags } from "./parse.ts";
import { columns, indent } from "./render.ts";

const section = (title: string, rows: string[][]) =>
  rows.length > 0 ? [`${title}:\n${indent(columns(rows))}`] : [];

const flagRows = (flags: Flags = {}) =>
  Object.entries(flags).map(([name, { value, many, help }]) => [
    value ? `--${name} <${value.length > 24 ? name : value}${many ? "..." : ""}>` : `--${name}`,
    value && value.length > 24 ? `${help} One of ${value.replaceAll("|", ", ")}.` : help,
  ]);

const commandRows = (group: Group = {}) =>
  Object.entries(group).map(([name, { summary }]) => [name, summary]);

export const groupHelp = (path: string[], group: Group) =>
  [
    `Usage: ${["rip", ...path].join(" ")} <command>`,
    ...section("Commands", commandRows(group)),
    ...section("Flags of every command", flagRows(globalFlags)),
  ].join("\n\n");

export function commandHelp(
  path: string[],
  { args = [], summary, flags, example, subcommands }: Command,
): string {
  const listed = args.map((name) => (name.endsWith("?") ? `[${name.slice(0, -1)}]` : `<${name}>`));
  return [
    `Usage: ${["rip", ...path, ...listed].join(" ")}`,
    summary,
    ...section("Commands", commandRows(subcommands)),
    ...section("Flags", flagRows(flags)),
    ...section("Flags of every command", flagRows(globalFlags)),
    `Example:\n${indent(example)}`,
  ].join("\n\n");
}
