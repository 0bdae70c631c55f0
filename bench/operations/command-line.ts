import { ANSWERED_BY } from "../../cli/schema/operations.ts";
import { tree } from "../../cli/tree.ts";
import { everyCommand } from "../../cli/walk.ts";

import { wireCatalog } from "../../src/wire.ts";

// The commands are loaded from their source, which expects the build to have supplied this.
Object.assign(globalThis, { WIRE_CATALOG: JSON.stringify(wireCatalog) });

const commands = new Map((await everyCommand(tree)).map((found) => [found[0].join("."), found]));

const kebab = (name: string) => name.replace(/[A-Z]/g, "-$&").replace(/_/g, "-").toLowerCase();

const wordOf = (value: unknown) => (typeof value === "object" ? JSON.stringify(value) : `${value}`);

/**
 * A guess at the words of the command that is named after an operation. A field is the flag of its name, and else
 * the next argument. A wrong guess is refused when it is run, and is not timed.
 */
export function commandLine(operation: string, input: Record<string, unknown>): string[] | undefined {
  const [path, command] = (!(operation in ANSWERED_BY) && commands.get(operation)) || [];
  if (!path || !command) return undefined;
  const args: string[] = [];
  const flags: string[] = [];
  for (const [field, value] of Object.entries(input)) {
    const name = [kebab(field), kebab(field).replace(/-(id|slug)$/, "")].find(
      (each) => command.flags?.[each],
    );
    const flag = name && command.flags?.[name];
    if (value === undefined) continue;
    if (!flag) args.push(...(Array.isArray(value) ? value : [value]).map(wordOf));
    else if (flag.value) flags.push(`--${name}=${wordOf(value)}`);
    else if (value) flags.push(`--${name}`);
  }
  return [...path, ...args, ...flags];
}
