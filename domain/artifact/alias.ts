import { invalid, refuse } from "../errors.ts";
import { isUuid, Matching } from "../schema.ts";
import type { Artifact } from "./state.ts";

export const ArtifactAlias = Matching(
  /^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$/,
  "1 to 128 letters, digits, dots, hyphens or underscores, starting with a letter or digit",
);

/** These words share the alias's place in a URL. */
const RESERVED = ["status", "stats", "starred", "bulk"];

/** `holder` is the owner's artifact that has the alias now, if any. */
export function assertAliasFree(alias: string, holder: Artifact | undefined): void {
  if (RESERVED.includes(alias)) throw invalid("alias", "is reserved");
  if (isUuid(alias.toLowerCase())) throw invalid("alias", "must not look like an id");
  if (holder) throw refuse("ALIAS_TAKEN", `You already have an artifact with the alias ${alias}.`);
}

export const isUsableAlias = (alias: string) => !RESERVED.includes(alias) && !isUuid(alias.toLowerCase());
