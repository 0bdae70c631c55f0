import { type FlagValues, text } from "../command.ts";

/** An artifact may also be named by its URL, of which only what follows `/s/` counts. */
export function artifactIn(given: string): string {
  const named = /^https?:\/\/[^/]+\/s\/((?:[~_][^/?#]+\/)?[^/?#]+)/.exec(given)?.[1];
  return named ?? given;
}

export const versionFlags = {
  version: text("id", "A version's id."),
  "version-id": text("id", "The same as --version."),
};

export const versionIn = (flags: FlagValues<typeof versionFlags>) => flags.version ?? flags["version-id"];
