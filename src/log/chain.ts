import type { Commit } from "../../domain/commit.ts";
import { digest } from "../../domain/mint.ts";
import type { Tip } from "./head.ts";

/** A commit with the hash that ties it to all those before it. */
export interface Link {
  commit: Commit;
  hash: string;
}

/** Fields are hashed in this order, whatever order a store hands them back in. Part of the stored format. */
export function chainHash(previous: string, commit: Commit): string {
  const { position, occurred_at, run_id, actor, account_id, command, subjects, error, count, key, receipt } =
    commit;
  const events = commit.events.map(({ type, v, data, seal }) => [type, v, data, seal]);
  const fields = [
    position,
    occurred_at,
    run_id,
    actor,
    account_id,
    command,
    subjects,
    error,
    count,
    key,
    receipt,
  ];
  return digest(previous + JSON.stringify([...fields, events]));
}

export const tipAfter = (tip: Tip, { commit, hash }: Link): Tip => ({
  position: commit.position,
  hash,
  records: tip.records + Math.max(1, commit.events.length),
});
