import { Agent } from "../../domain/agent/state.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import { findAccount } from "../account/subject.ts";
import type { Scope } from "../scope.ts";
import { type Subject, scopedName } from "../subject.ts";

export const AgentReference = Reference("An agent's slug, `~owner/slug`, or its id.");

export const agentSubject: Subject<Agent> = {
  kind: "agent",
  missing: "IMPRINT_NOT_LOADABLE",
  async find(reference, scope) {
    const agent = isUuid(reference)
      ? await scope.world.get(Agent, reference)
      : await bySlug(reference, scope);
    return agent?.ownerId === scope.caller.accountId ? agent : undefined;
  },
  id: (agent) => agent.id,
};

async function bySlug(reference: string, { world, caller }: Scope) {
  const { owner, name: slug } = scopedName(reference);
  const ownerId = owner ? (await findAccount(world, owner))?.id : caller.accountId;
  return ownerId ? world.one(Agent, { ownerId, slug }) : undefined;
}
