import sql from "sql-template-tag";
import { refuse } from "../../domain/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import type { Db } from "../../readmodels/scope.ts";

/** The major and minor version. A patch changes no event and no read model, so it can be rolled back. */
export const RELEASE = manifest.version.split(".").slice(0, 2).join(".");

export const isNewer = (release: string) =>
  release !== RELEASE && release.localeCompare(RELEASE, "en", { numeric: true }) > 0;

export function assertNotNewer(release: string, what = "The store"): void {
  if (isNewer(release))
    throw refuse("STORE_MISMATCH", `${what} is from Riplog ${release}, which is newer than this ${RELEASE}.`);
}

/**
 * Makes the store this release's, in a transaction. The new generation fails any batch that an older node has
 * decided, and that node then finds that it may no longer serve.
 */
export async function claimRelease(locked: Db): Promise<void> {
  const [head] = await locked.query<{ release: string }>(sql`select release from head for update`);
  assertNotNewer(head?.release ?? RELEASE);
  await locked.query(sql`update head set release = ${RELEASE}, generation = gen_random_uuid()`);
}
