import { type Command, type Group, isCommand } from "./command.ts";

/** Every command below a group, with the words that lead to it. This loads them all, which no plain call does. */
export async function everyCommand(group: Group, above: string[] = []): Promise<[string[], Command][]> {
  const found: [string[], Command][] = [];
  for (const [name, child] of Object.entries(group)) {
    const path = [...above, name];
    const node = isCommand(child) ? child : await child.load();
    if (isCommand(node)) found.push([path, node]);
    found.push(...(await everyCommand(isCommand(node) ? (node.subcommands ?? {}) : node, path)));
  }
  return found;
}
