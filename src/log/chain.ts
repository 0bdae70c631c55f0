import type { Commit } from "../../domain/commit.ts";
import { refuse } from "../../domain/errors.ts";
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
    commit.operator_id,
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

export const broken = (position: number, why: string) =>
  refuse("LOG_BROKEN", `The log is broken at position ${position}: ${why}.`, { broken_position: position });

/** The tip after `link`, which must be the very commit that comes next. */
export function follow(tip: Tip, link: Link): Tip {
  const position = tip.position + 1;
  if (link.commit.position !== position) throw broken(position, "the commit is missing");
  if (chainHash(tip.hash, link.commit) !== link.hash)
    throw broken(position, "the commit does not match its hash");
  return tipAfter(tip, link);
}

export function assertReaches(tip: Tip, head: Tip): void {
  if (tip.position < head.position) throw broken(tip.position + 1, "the commit is missing");
  if (tip.hash !== head.hash) throw broken(head.position, "the commit does not match the head");
}
