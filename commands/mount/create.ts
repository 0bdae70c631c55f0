import Type from "typebox";
import { partOf } from "../../domain/agent/parts.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { type Content, contentOf, EMPTY_CONTENT } from "../../domain/artifact/content.ts";
import { leavesNoBreaker } from "../../domain/breaker/guards.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { enforce, heldOn } from "../../domain/guard.ts";
import { createMount } from "../../domain/mount/create.ts";
import { assertNameFree, MountName } from "../../domain/mount/name.ts";
import { Fields } from "../../domain/schema.ts";
import type { Team } from "../../domain/team/state.ts";
import { lineOrNull } from "../../domain/text.ts";
import { AgentReference, agentSubject } from "../../readmodels/agent/subject.ts";
import { currentVersion } from "../../readmodels/artifact/content.ts";
import { stoppedMounts } from "../../readmodels/breaker/reads.ts";
import { mountOf } from "../../readmodels/mount/subject.ts";
import { MountView, showingMount } from "../../readmodels/mount/view.ts";
import type { Scope, World } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { TeamReference, teamSubject } from "../../readmodels/team/subject.ts";
import { storeText } from "../artifact/store.ts";
import { bindConnections, ConnectionsBySlot } from "../connection/lend.ts";
import { materializeMemory } from "../memory/materialize.ts";
import { type Deciding, write } from "../operation.ts";
import { shipSurfaces } from "../surface/ship.ts";
import { bindWorkspaces, WorkspacesBySlot } from "../workspace/mount.ts";
import { materializeWorkflowTables } from "./workflow.ts";

/** A new mount, of whatever agent, would be a way round the open breaker of one that the account has. */
export const mayMakeMount = async (scope: Scope) => [heldOn(await stoppedMounts(scope), leavesNoBreaker)];

export const mount = write({
  name: "agent.mount",
  summary: "Deploy an agent, with a context and a private memory of its own.",
  routes: ["POST /v0/mounts"],
  access: "account",
  bulky: true,
  input: Fields({
    imprintSlug: AgentReference,
    teamSlug: Type.Optional(TeamReference),
    name: Type.Optional(MountName),
    contextMd: Type.Optional(Type.String()),
    workspaceBindings: Type.Optional(WorkspacesBySlot),
    connectionBindings: Type.Optional(ConnectionsBySlot),
  }),
  output: MountView,
  on: { imprintSlug: agentSubject },
  meets: (_agent, scope) => mayMakeMount(scope),
  prepare: ({ contextMd }, scope) =>
    contextMd === undefined ? undefined : storeText("contextMd", contextMd, scope),
  async decide({ input, subject: agent, prepared: context }, scope) {
    const team = input.teamSlug === undefined ? null : await resolve(teamSubject, input.teamSlug, scope);
    const name = lineOrNull("name", input.name);
    assertNameFree(await mountOf(agent, { name, teamId: team?.id }, scope));
    const { mount, events } = await newMount(agent, { name, team, context }, scope);
    events.push(...(await bindWorkspaces(mount, agent, input.workspaceBindings, scope)));
    events.push(...(await bindConnections(mount, input.connectionBindings, scope.world)));
    return { events, answer: showingMount(mount.id, scope.world) };
  },
});

/** A new mount, the caller's or their team's. Its context is the agent's starter unless one is given. */
export async function newMount(
  agent: Agent,
  { name, team = null, context }: { name: string | null; team?: Team | null; context?: Content },
  scope: Deciding<AccountCaller>,
) {
  const { world, now, mint } = scope;
  const { accountId } = scope.caller;
  enforce(await mayMakeMount(scope), agent, scope);
  const seed = context ?? (await starterOf(agent, world));
  const { mount, events } = createMount(agent, { accountId, team, name, context: seed, now }, mint);
  const memory = await materializeMemory(mount, scope);
  const tables = await materializeWorkflowTables(mount, scope);
  const surfaces = await shipSurfaces(mount, memory, scope);
  return { mount, mountId: mount.id, events: [...events, ...memory, ...tables, ...surfaces] };
}

async function starterOf(agent: Agent, world: World): Promise<Content> {
  const starterId = partOf(agent, "starter")?.artifactId;
  return starterId ? contentOf(await currentVersion(world, starterId)) : EMPTY_CONTENT;
}
