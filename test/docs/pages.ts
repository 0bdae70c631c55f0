import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/scratch.ts";

export const read = (page: string) => readFileSync(join(ROOT, page), "utf8");

export const GUIDES = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

export const MANUAL = ["README.md", ...GUIDES];

const FENCE = /^```(\w*)\n(.*?)^```$/gms;

/** A page without its code blocks. */
export const proseOf = (page: string) => read(page).replace(FENCE, "");

/** A page's shell blocks. In a `console` block, the lines without a `$` are what the commands print. */
export function examplesOf(page: string) {
  return [...read(page).matchAll(FENCE)].flatMap(([, language, text]) => {
    if (!["sh", "bash", "shell", "console"].includes(language)) return [];
    const runs = !/^# Not run by the tests: \S/.test(text);
    if (language !== "console") return [{ script: text, prints: [], runs }];
    const script = text.match(/(?<=^\$ ).*/gm).join("\n");
    return [{ script, prints: text.match(/^(?!\$ ).+/gm) ?? [], runs }];
  });
}

export const MAIN_JOB = examplesOf("README.md").find(({ script }) => script.startsWith("rip account")).script;

/** Where a page's links to the project's own files lead. */
export const linksOf = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, heading]) => ({
    path: path ? join(page, "..", path) : page,
    heading,
  }));
