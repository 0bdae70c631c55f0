import sql from "sql-template-tag";
import Type from "typebox";
import { ownsArtifact } from "../../domain/artifact/guards.ts";
import { isUnused } from "../../domain/artifact/lifecycle.ts";
import type { SharedArtifact } from "../../domain/artifact/rights.ts";
import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { ItemSet } from "../../domain/workspace/events.ts";
import { Ownership } from "../../domain/workspace/kinds.ts";
import { assertRoom, mayWrite } from "../../domain/workspace/rights.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { withUsage } from "../../readmodels/artifact/usage.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { placedIn, workspacesWith } from "../../readmodels/workspace/grants.ts";
import { inWorkspace, workspaceSubject } from "../../readmodels/workspace/subject.ts";
import { ItemKind, ItemView } from "../../readmodels/workspace/view.ts";
import { write } from "../operation.ts";
import { admitWrite } from "./session.ts";

/** A workspace that the artifact's owner has left gives it up, since they can no longer take it out. */
export async function release(artifact: SharedArtifact, scope: Scope) {
  enforce([isUnused], await withUsage(artifact, scope.world), scope);
  const isOwner = ({ id }: { id: string }) => artifact.placements[id] === "owned";
  const owner = artifact.workspaces.find(isOwner);
  if (owner) throw refuse("ALREADY_OWNED", `The workspace ${owner.slug} (${owner.id}) owns the artifact.`);
  const lapsed = (await workspacesWith(scope.world, Object.keys(artifact.placements))).filter(isOwner);
  return lapsed.map(({ id }) => ItemSet.of({ workspaceId: id, artifactId: artifact.id, ownership: null }));
}

export async function assertRoomFor(artifact: SharedArtifact, workspaceId: string, { world }: Scope) {
  assertRoom("workspaces around an artifact", artifact.workspaces.length);
  const [placed] = await world.query<{ count: number }>(
    sql`select count(*) from artifacts where ${placedIn(workspaceId)}`,
  );
  assertRoom("items in a workspace", placed?.count ?? 0);
}

export const addItem = write({
  name: "workspace.item.add",
  summary: "Put an artifact of yours in a workspace, whose members may then read it.",
  routes: ["POST /v0/workspaces/:workspace/items"],
  access: "account",
  input: Fields({
    ...inWorkspace,
    kind: Type.Optional(ItemKind),
    item: ArtifactReference,
    ownership: Type.Optional(Ownership),
  }),
  output: ItemView,
  on: { workspace: workspaceSubject },
  guards: mayWrite,
  async decide({ input: { item, ownership = "linked" }, subject: workspace }, scope) {
    await admitWrite(workspace, scope);
    const artifact = await resolve(artifactSubject, item, scope);
    enforce([ownsArtifact], artifact, scope);
    const { id, title, type, ownerId: ownerAgentId, updatedAt } = artifact;
    const answer = () => ({ kind: "artifact" as const, id, title, type, ownerAgentId, ownership, updatedAt });
    const before = artifact.placements[workspace.id];
    if (before === ownership) return { events: [], answer };
    if (!before) await assertRoomFor(artifact, workspace.id, scope);
    const released = ownership === "owned" ? await release(artifact, scope) : [];
    return {
      events: [...released, ItemSet.of({ workspaceId: workspace.id, artifactId: id, ownership })],
      answer,
    };
  },
});

export const removeItem = write({
  name: "workspace.item.remove",
  summary: "Take an artifact out of a workspace. The artifact stays with its owner.",
  routes: ["DELETE /v0/workspaces/:workspace/items/:kind/:item"],
  access: "account",
  input: Fields({ ...inWorkspace, kind: ItemKind, item: ArtifactReference }),
  output: Type.Object({ id: Uuid, removed: Type.Boolean() }),
  on: { workspace: workspaceSubject },
  async decide({ input, subject: workspace }, scope) {
    await admitWrite(workspace, scope);
    const { id, ownerId, placements } = await resolve(artifactSubject, input.item, scope);
    // An artifact's owner can always take it back.
    if (ownerId !== scope.caller.accountId) enforce(mayWrite, workspace, scope);
    const removed = workspace.id in placements;
    return {
      events: removed ? [ItemSet.of({ workspaceId: workspace.id, artifactId: id, ownership: null })] : [],
      answer: () => ({ id, removed }),
    };
  },
});
