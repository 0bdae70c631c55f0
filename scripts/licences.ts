import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

/** The licence of each library that is inside a bundle, and so is not installed with its own. */
export function licencesOf(bundles: Metafile[]): string {
  const inputs = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  const libraries = new Set(
    inputs.flatMap((path) => path.match(/^node_modules\/(.*\/node_modules\/)?(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const notices = [...libraries].sort().map((directory) => {
    const read = (file: string) => readFileSync(join(directory, file), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(directory).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`# ${name} ${version}, under ${license}`, ...texts.map(read)].join("\n\n");
  });
  return `${notices.join("\n\n")}\n`;
}
