/** An artifact may also be named by its URL, of which only what follows `/s/` counts. */
export function artifactIn(given: string): string {
  const named = /^https?:\/\/[^/]+\/s\/((?:[~_][^/?#]+\/)?[^/?#]+)/.exec(given)?.[1];
  return named ?? given;
}
