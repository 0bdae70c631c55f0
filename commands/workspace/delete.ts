import sql from "sql-template-tag";
import Type from "typebox";
import { deleteArtifact } from "../../domain/artifact/lifecycle.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import type { NewEvent } from "../../domain/event.ts";
import { Unmounted } from "../../domain/mount/events.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { TeamDeleted } from "../../domain/team/events.ts";
import { Team } from "../../domain/team/state.ts";
import { ItemSet, WorkspaceDeleted, WorkspaceInherited } from "../../domain/workspace/events.ts";
import { type HeldWorkspace, hasRole, roleOf } from "../../domain/workspace/rights.ts";
import { Workspace } from "../../domain/workspace/state.ts";
import { artifacts } from "../../readmodels/artifact/tables.ts";
import { withUsage } from "../../readmodels/artifact/usage.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { heldWorkspace, placedIn } from "../../readmodels/workspace/grants.ts";
import { inWorkspace, workspaceSubject } from "../../readmodels/workspace/subject.ts";
import { cascade, withCascades } from "../cascade.ts";
import { write } from "../operation.ts";
import { commentsGoWithArtifact } from "../thread/erase.ts";
import { admitWrite } from "./session.ts";

/** An owned artifact is spared if its owner has left the workspace, or if an agent has come to depend on it. */
async function goesWith(workspace: HeldWorkspace, artifact: Artifact, world: World) {
  if (artifact.placements[workspace.id] !== "owned" || !roleOf(workspace, artifact.ownerId)) return false;
  return !artifact.attachedTo && (await withUsage(artifact, world)).usedBy.length === 0;
}

async function deletion(
  workspace: HeldWorkspace,
  world: World,
  { unlinks }: { unlinks: boolean },
): Promise<NewEvent[]> {
  const placed = await world.query<Artifact>(
    sql`select ${artifacts.fields} from artifacts where ${placedIn(workspace.id)} order by id`,
  );
  const events = [];
  for (const artifact of placed) {
    if (await goesWith(workspace, artifact, world)) events.push(...deleteArtifact(artifact));
    else if (unlinks)
      events.push(ItemSet.of({ workspaceId: workspace.id, artifactId: artifact.id, ownership: null }));
  }
  return [...events, WorkspaceDeleted.of({ workspaceId: workspace.id })];
}

export const remove = write({
  name: "workspace.delete",
  summary: "Erase a workspace for good, with its notes and the artifacts that it owns.",
  routes: ["DELETE /v0/workspaces/:workspace"],
  access: "account",
  input: Fields(inWorkspace),
  output: Type.Object({ id: Uuid, slug: Type.String(), deleted: Type.Literal(true) }),
  on: { workspace: workspaceSubject },
  guards: [hasRole("admin")],
  async decide({ subject: workspace }, scope) {
    await admitWrite(workspace, scope);
    return {
      events: await deletion(workspace, scope.world, { unlinks: true }),
      answer: () => ({ id: workspace.id, slug: workspace.slug, deleted: true as const }),
    };
  },
});

/** Otherwise nobody could read them, or erase them. */
const passToTeamsOwner = cascade(TeamDeleted, async ({ teamId }, world) => {
  const { ownerId } = await referred(world, Team, teamId);
  const events = [];
  for (const { id, slug } of await world.find(Workspace, { teamId })) {
    const taken = await world.one(Workspace, { ownerId, slug });
    // Nobody can choose a slug with a dot, so that one is free.
    events.push(
      WorkspaceInherited.of({ workspaceId: id, ownerId, slug: taken ? `${slug}.${id.slice(-12)}` : slug }),
    );
  }
  return events;
});

const goesWithMount = cascade(Unmounted, async ({ mountId }, world, mint) => {
  const workspace = await world.one(Workspace, { mountId });
  if (!workspace) return [];
  // The same commit may have deleted any of the other items, so they keep its id, which grants nothing.
  const events = await deletion(await heldWorkspace(workspace, world), world, { unlinks: false });
  return withCascades(events, [commentsGoWithArtifact], world, mint);
});

export const workspaceCascades = [passToTeamsOwner, goesWithMount];
