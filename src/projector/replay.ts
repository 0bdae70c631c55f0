import { originOf } from "../../domain/commit.ts";
import type { Recorded } from "../log/commits.ts";
import type { Entities } from "../state/entities.ts";
import { unseal } from "../vault/seal.ts";
import { Fold } from "./fold.ts";

/** Folds commits that are already in the log. It reads no clock and fires no effect. */
export async function replay(page: Recorded[], entities: Entities): Promise<Fold> {
  const fold = new Fold(entities);
  const commits = page.map(({ commit, entries }) => ({ commit, events: unseal(commit, entries) }));
  await fold.load(commits.flatMap(({ events }) => events));
  for (const { commit, events } of commits) {
    fold.apply(events, originOf(commit));
    fold.finish(commit);
  }
  return fold;
}
