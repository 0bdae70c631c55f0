import type { Manifest } from "./manifest.ts";
import { mentionsIn } from "./parts.ts";

/** `office-hours-soul` becomes `mine-soul` in the fork `mine`. There is room left for a number after it. */
export function forkedAlias(alias: string, from: string, to: string): string {
  const bare = alias.startsWith(`${from}-`) ? alias.slice(from.length + 1) : alias;
  return `${to}-${bare}`.slice(0, 120);
}

export const forkedSlug = (slug: string, owner: string) =>
  `${slug}-${owner.toLowerCase().replace(/[^a-z0-9]+/g, "-")}`.slice(0, 64);

/** The manifest under another slug, naming the copies of its artifacts. */
export function forkedManifest(source: Manifest, slug: string, aliases: Map<string, string>): Manifest {
  const manifest = structuredClone({ ...source, slug });
  for (const { alias, path } of mentionsIn(manifest)) {
    const holder = path.slice(0, -1).reduce<object>((within, step) => Reflect.get(within, step), manifest);
    Reflect.set(holder, path.at(-1) ?? "", aliases.get(alias) ?? alias);
  }
  return manifest;
}
