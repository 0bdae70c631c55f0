import { type ErrorCode, refuse } from "../domain/errors.ts";
import { integer } from "./command.ts";

export const revisionFlag = (what: string) =>
  integer("n", `Refuse if ${what} is no longer at this revision.`);

/** Reads a repeated flag's `key<sign>value`, splitting at the first sign. A key that is given twice is refused. */
export function pairsOf(
  given: string[] | undefined,
  { flag, form, code }: { flag: string; form: `${string}${"=" | ":"}${string}`; code: ErrorCode },
): Record<string, string> | undefined {
  if (!given) return undefined;
  const pairs = new Map<string, string>();
  for (const each of given) {
    const at = each.indexOf(form.includes("=") ? "=" : ":");
    if (at < 1) throw refuse(code, `--${flag} takes ${form}, not ${JSON.stringify(each)}.`);
    const key = each.slice(0, at);
    if (pairs.has(key)) throw refuse(code, `--${flag} has ${key} twice.`);
    pairs.set(key, each.slice(at + 1));
  }
  return Object.fromEntries(pairs);
}
