import { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Version } from "../../domain/artifact/version.ts";
import type { Entity, Identified } from "../../domain/entity.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import { asItStood } from "../history/at.ts";
import { stateAt } from "../history/recollection.ts";
import type { Scope, World } from "../scope.ts";

/** A mount and its agent at a position, with a world in which its artifacts and its context are of that time too. */
export async function mountAt(present: HeldMount, position: number, scope: Scope) {
  const { world, history } = scope;
  const mount = await asItStood(Mount, present, position, scope);
  const agent = await asItStood(Agent, { id: mount.agentId }, position, scope);

  function get<State extends Identified>(entity: Entity<State>, id: string) {
    if (entity.kind === Artifact.kind) return stateAt(history, entity, id, position);
    if (entity.kind === Version.kind)
      return stateAt(history, entity, id, position, `artifact:${mount.contextId}`);
    return world.get(entity, id);
  }
  async function all<State extends Identified>(entity: Entity<State>, ids: string[]) {
    const states = new Map<string, State>();
    for (const id of ids) {
      const state = await get(entity, id);
      if (state) states.set(id, state);
    }
    return states;
  }
  const then: World = {
    get,
    all,
    one: (entity, match) => world.one(entity, match),
    find: (entity, match) => world.find(entity, match),
    query: (statement) => world.query(statement),
  };
  return {
    mount: { ...mount, team: present.team, agent: mount.detachedAt ? null : agent },
    agent,
    world: then,
  };
}
