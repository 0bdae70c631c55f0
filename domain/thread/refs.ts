import { refuse } from "../errors.ts";
import type { Mint } from "../mint.ts";
import { RefAdded } from "./events.ts";
import type { Ref } from "./state.ts";

export const MAX_REFS = 200;

export type Target = Pick<Ref, "artifactId" | "url">;

export const targetOf = ({ artifactId, url }: Target) => artifactId ?? url ?? "";

/** Answers a ref for each target. One that the thread already links keeps the ref that it has. */
export function addRefs(threadId: string, existing: Ref[], targets: Target[], mint: Mint) {
  const byTarget = new Map(existing.map((ref) => [targetOf(ref), ref]));
  const refs = new Set<Ref>();
  for (const target of targets) {
    const ref = byTarget.get(targetOf(target)) ?? { id: mint.id(), threadId, ...target };
    byTarget.set(targetOf(target), ref);
    refs.add(ref);
  }
  if (byTarget.size > MAX_REFS) throw refuse("THREAD_FULL", `A thread has at most ${MAX_REFS} refs.`);
  const added = [...refs].filter((ref) => !existing.includes(ref));
  return { refs: [...refs], events: added.map(({ id, ...ref }) => RefAdded.of({ refId: id, ...ref })) };
}
