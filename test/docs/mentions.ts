import { wordsOf } from "../cli/words.ts";
import { examplesOf, proseOf } from "./pages.ts";

const codeIn = (text: string) =>
  [...text.matchAll(/`([^`]+)`/g)].map(([, code]) => code.replace(/\\\||\s+/g, " "));

/** The flags among a call's words. Those after a bare `--` are another program's. */
const flagsIn = (words: string[]) =>
  words
    .slice(0, words.includes("--") ? words.indexOf("--") : undefined)
    .flatMap((word) => /^\[?--([a-z][a-z0-9-]*)/.exec(word)?.[1] ?? []);

/** A call as the docs give it, which may break off or have placeholders. `words` end before the first of those. */
const mention = (text: string) => ({
  text,
  words: wordsOf(text.split(/<[a-z]|…|\[/)[0].replace(/^rip( help\b)?/, "rip ")),
  flags: flagsIn(wordsOf(text)),
});

/** Each call of `rip` in a page's blocks and its prose, where the names of `groups` begin one too. */
export function callsIn(page: string, groups: string[]) {
  const scripted = examplesOf(page).flatMap(({ script }) =>
    script
      .replaceAll("\\\n", " ")
      .replace(/(^| )# .*/gm, "")
      .split("\n"),
  );
  const quoted = codeIn(proseOf(page)).map((code) =>
    groups.some((group) => code.startsWith(`${group} `)) ? `rip ${code}` : code,
  );
  return [...scripted, ...quoted].flatMap((line) =>
    [...line.matchAll(/(?<![\w./-])rip /g)].map(({ index }) => mention(line.slice(index))),
  );
}

/** The first cells of a page's tables of commands, which may give only the last words of a name. */
export const listedIn = (page: string) =>
  (proseOf(page).match(/^\| *(Command|`rip [^`]*…`) *\|.*\n(\|.*\n)+/gm) ?? [])
    .flatMap((table) => table.split("\n").slice(2))
    .flatMap((row) => codeIn(row.split(/(?<!\\)\|/)[1] ?? ""))
    .filter((code) => /^(?!rip |npm |npx |node )[a-z]/.test(code))
    .map((code) => ({
      ...mention(`rip ${code}`),
      name: /^[\w-]+( [a-z][\w-]*(?= |$))*/.exec(code)[0],
    }));

/** The flags that a page names apart from a command, except on a line that is about one of npm's scripts. */
export const flagsNamedIn = (page: string) =>
  codeIn(proseOf(page).replace(/^.*`npm run [^`\n]*`.*$/gm, ""))
    .filter((code) => code.startsWith("--"))
    .flatMap((code) => flagsIn(code.split(" ")));
