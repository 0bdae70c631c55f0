import type { Owner } from "../../domain/agent/publish.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { Publisher } from "../../domain/publisher/state.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import { findAccount } from "../account/subject.ts";
import { callerOrTeam } from "../agent/subject.ts";
import type { Scope, World } from "../scope.ts";
import type { Subject } from "../subject.ts";
import { findTeam } from "../team/subject.ts";

export const PublisherReference = Reference("A publisher's id, its account's id or alias, or `team:<slug>`.");

export const publisherOf = (world: World, { ownerId, teamId }: Owner) =>
  world.one(Publisher, teamId ? { teamId } : { accountId: ownerId });

/** The caller's publisher, or that of one of their teams. */
export async function ownPublisher(team: string | undefined, scope: Scope<AccountCaller>) {
  const publisher = await publisherOf(scope.world, await callerOrTeam(team, scope));
  if (publisher) return publisher;
  throw refuse("PUBLISHER_NOT_FOUND", `${team ? `The team ${team} has` : "You have"} not applied.`);
}

/** Only an admin names a publisher. Everybody else has just their own. */
export const publisherSubject: Subject<Publisher> = {
  kind: "publisher",
  missing: "PUBLISHER_NOT_FOUND",
  async find(reference, { world, caller }) {
    if (!caller.admin) return undefined;
    if (isUuid(reference)) return world.get(Publisher, reference);
    if (reference.startsWith("team:")) {
      const team = await findTeam(world, reference.slice("team:".length));
      return team && world.one(Publisher, { teamId: team.id });
    }
    const account = await findAccount(world, reference);
    return account && world.one(Publisher, { accountId: account.id });
  },
  id: (publisher) => publisher.id,
};
