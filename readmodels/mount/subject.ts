import { Agent } from "../../domain/agent/state.ts";
import { refuse } from "../../domain/errors.ts";
import { ambiguousMount, parseLabel } from "../../domain/mount/name.ts";
import { type DeployedMount, type HeldMount, operates } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import { Membership } from "../../domain/team/state.ts";
import { findAccount } from "../account/subject.ts";
import type { Scope, World } from "../scope.ts";
import { type Subject, scopedName, widen } from "../subject.ts";
import { teamOf } from "../team/subject.ts";

export const MountReference = Reference(
  "A mount's id, or `slug[:name]`, which may follow `~<agent's owner>/` or `_<mount's team>/`.",
);

/** A mount is hidden from all but its owner or its team's members, so resolving one proves that. */
export const mountSubject: Subject<HeldMount> = {
  kind: "mount",
  async find(reference, scope) {
    if (!isUuid(reference)) return byName(reference, scope);
    const mount = await findMount(scope.world, reference);
    return mount && operates(mount, scope.caller) ? mount : undefined;
  },
  id: (mount) => mount.id,
};

/** For what needs the agent's manifest. It refuses a detached mount. */
export const deployedMountSubject: Subject<DeployedMount> = widen(mountSubject, {
  load: async (mount) => deployed(mount),
  id: (mount) => mount.id,
});

export function deployed({ agent, ...mount }: HeldMount): DeployedMount {
  if (agent) return { ...mount, agent };
  throw refuse("MOUNT_DETACHED", `The agent ${mount.agentSlug} has been deleted by its owner.`);
}

/** Checks nobody's rights. */
export const held = async (mount: Mount, world: World): Promise<HeldMount> => ({
  ...mount,
  team: await teamOf(mount, world),
  agent: (!mount.detachedAt && (await world.get(Agent, mount.agentId))) || null,
});

/** The mount of an agent under a name, where null is the default mount: the team's if given, else the caller's. */
export async function mountOf(
  agent: Pick<Agent, "id" | "slug">,
  { name, teamId = null }: { name: string | null; teamId?: string | null },
  { world, caller }: Scope,
): Promise<HeldMount | undefined> {
  if (!caller.accountId) return undefined;
  const holder = teamId ? { teamId } : { ownerId: caller.accountId };
  const mount = await world.one(Mount, { ...holder, agentSlug: agent.slug, agentId: agent.id, name });
  return mount && held(mount, world);
}

/** A personal mount comes before a team's, and a detached one last. */
const rank = ({ teamId, detachedAt }: Mount) => (teamId ? 1 : 0) + (detachedAt ? 2 : 0);

async function byName(reference: string, scope: Scope) {
  const { owner, team, name: label } = scopedName(reference);
  const ownerId = owner && (await findAccount(scope.world, owner))?.id;
  const [first, second] = (await callersMounts(parseLabel(label), scope))
    .filter((mount) => !owner || (ownerId && mount.agent?.ownerId === ownerId))
    .filter((mount) => !team || mount.team?.slug === team)
    .sort((one, other) => rank(one) - rank(other));
  if (first && second && rank(first) === rank(second)) throw ambiguousMount(reference, first, second);
  return first;
}

async function callersMounts(match: Partial<Mount>, { world, caller: { accountId } }: Scope) {
  if (!accountId) return [];
  const teams = (await world.find(Membership, { accountId })).map(({ teamId }) => ({ teamId }));
  const holders = [{ ownerId: accountId }, ...teams];
  const found = await Promise.all(holders.map((holder) => world.find(Mount, { ...holder, ...match })));
  return Promise.all(found.flat().map((mount) => held(mount, world)));
}

/** By its id, whoever asks. */
export async function findMount(world: World, id: string) {
  const mount = await world.get(Mount, id);
  return mount && held(mount, world);
}
