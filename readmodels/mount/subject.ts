import { Mount } from "../../domain/mount/state.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import { agentSubject } from "../agent/subject.ts";
import type { Scope } from "../scope.ts";
import type { Subject } from "../subject.ts";

export const MountReference = Reference(
  "A mount's id, its agent's slug for the default mount, or `slug:name`.",
);

export const mountSubject: Subject<Mount> = {
  kind: "mount",
  async find(reference, scope) {
    const mount = isUuid(reference)
      ? await scope.world.get(Mount, reference)
      : await byName(reference, scope);
    return mount?.ownerId === scope.caller.accountId ? mount : undefined;
  },
  id: (mount) => mount.id,
};

async function byName(reference: string, scope: Scope) {
  const [, slug = reference, name = null] = /^([^:]+):(.+)$/.exec(reference) ?? [];
  const agent = await agentSubject.find(slug, scope);
  return agent && mountOf(agent.id, name, scope);
}

/** The caller's mount of an agent under a name, where null is the default mount. */
export async function mountOf(agentId: string, name: string | null, { world, caller }: Scope) {
  return caller.accountId ? world.one(Mount, { ownerId: caller.accountId, agentId, name }) : undefined;
}
