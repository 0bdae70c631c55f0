import { KeyRevoked } from "../../domain/account/events.ts";
import type { Caller } from "../../domain/caller.ts";
import type { Commit } from "../../domain/commit.ts";
import { AccountBound, AccountUnbound, LoginEnded } from "../../domain/operator/events.ts";
import type { World } from "../scope.ts";
import { audienceOf, type EvolvedBy } from "./audience.ts";

/** Somebody else changed something that the account has a grant to. */
export const newsFor = (accountId: string) => `for:${accountId}`;

export const writesBy = (accountId: string) => `by:${accountId}`;

export const refusalsOf = (accountId: string) => `refused:${accountId}`;

const keysOf = (accountId: unknown) => `keys:${accountId}`;

/** The topics on which a caller's credentials can end. */
export const rightsOf = ({ accountId, operatorId }: Caller) =>
  operatorId ? [LoginEnded.type, AccountBound.type, AccountUnbound.type] : [keysOf(accountId)];

/** What an operator does with an account's rights is news to that account too. */
export const authorOf = (commit: Commit) => (commit.operator_id ? null : commit.account_id);

export async function topicsOf(commit: Commit, known: { world: World; evolvedBy: EvolvedBy }) {
  if (commit.events.length === 0)
    return commit.error && commit.account_id ? [refusalsOf(commit.account_id)] : [];
  const author = authorOf(commit);
  const topics = new Set(Object.keys(commit.subjects));
  if (commit.account_id) topics.add((author ? writesBy : newsFor)(commit.account_id));
  for (const event of commit.events) {
    topics.add(event.type);
    if (event.type === KeyRevoked.type) topics.add(keysOf(event.data.accountId));
    for (const accountId of await audienceOf(event, commit, known))
      if (accountId !== author) topics.add(newsFor(accountId));
  }
  return topics;
}
