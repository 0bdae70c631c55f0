import Type, { type Static } from "typebox";
import { canEdit } from "../../domain/agent/guards.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { MountName } from "../../domain/mount/name.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import type { Loadable } from "../../domain/session/guards.ts";
import type { Team } from "../../domain/team/state.ts";
import { AgentReference, agentSubject, withOwner } from "../../readmodels/agent/subject.ts";
import { deployed, MountReference, mountOf, mountSubject } from "../../readmodels/mount/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve, type Subject, widen } from "../../readmodels/subject.ts";
import { TeamReference, teamSubject } from "../../readmodels/team/subject.ts";

export const MountChoice = Type.Object({
  agent: Type.Optional(AgentReference),
  team: Type.Optional(TeamReference),
  personal: Type.Optional(Type.Boolean()),
  name: Type.Optional(MountName),
  mount: Type.Optional(MountReference),
});
type MountChoice = Static<typeof MountChoice>;

async function loadable(held: HeldMount, { world }: Scope): Promise<Required<Loadable>> {
  const mount = deployed(held);
  return { mount, agent: await withOwner(mount.agent, world) };
}

export const byMount: Subject<Loadable> = widen(mountSubject, {
  load: loadable,
  id: ({ mount }) => mount.id,
});

/** An agent that is only lent to the caller's team is found through that team's mount. */
export const byAgent: Subject<Loadable> = {
  ...agentSubject,
  async find(reference, scope) {
    const agent = await agentSubject.find(reference, scope);
    if (agent) return { agent };
    const mount = await mountSubject.find(reference, scope);
    return mount?.team ? loadable(mount, scope) : undefined;
  },
  id: ({ agent }) => agent.id,
};

export function assertOneChoice({ agent, team, personal, name, mount }: MountChoice): void {
  const clash = (field: string, problem: string) => invalid(field, problem, "INVALID_LOAD_PARAMS");
  if (!agent && !mount) throw clash("agent", "is required unless a mount is given");
  if (team && personal) throw clash("personal", "cannot be given with a team");
  if (mount && (team || personal || name))
    throw clash("mount", "cannot be given with team, personal or name");
}

/** The mount to load. Without one, `team` says whose default mount is to be made. */
export async function chooseMount(
  found: Loadable,
  choice: MountChoice,
  scope: Scope,
): Promise<Loadable & { team: Team | null }> {
  const { agent } = found;
  if (choice.mount) {
    if (choice.agent && choice.agent !== agent.slug) {
      const named = await agentSubject.find(choice.agent, scope);
      if (named?.id !== agent.id)
        throw invalid("mount", `is a mount of ${agent.slug}`, "INVALID_LOAD_PARAMS");
    }
    return { ...found, team: null };
  }
  const usual = found.mount?.team ?? (canEdit(agent, scope.caller) ? agent.team : null);
  const team = choice.team ? await resolve(teamSubject, choice.team, scope) : choice.personal ? null : usual;
  const name = choice.name ?? null;
  const mount = await mountOf(agent, { name, teamId: team?.id }, scope);
  if (mount || !name) return { agent, mount: mount && deployed(mount), team };
  const who = team ? `The team ${team.slug} has` : "You have";
  throw refuse("NOT_FOUND", `${who} no mount of ${agent.slug} named ${name}.`);
}
