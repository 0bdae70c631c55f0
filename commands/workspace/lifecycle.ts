import Type from "typebox";
import { OwnWorkspace } from "../../domain/agent/manifest.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { Fields, isUuid, Line, Slug } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { WorkspaceArchived, WorkspaceCreated, WorkspaceUnarchived } from "../../domain/workspace/events.ts";
import { ladderOf } from "../../domain/workspace/maturity.ts";
import { hasRole } from "../../domain/workspace/rights.ts";
import { Workspace } from "../../domain/workspace/state.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { TeamReference, teamSubject } from "../../readmodels/team/subject.ts";
import { inWorkspace, workspaceSubject } from "../../readmodels/workspace/subject.ts";
import { WorkspaceView, workspaceView } from "../../readmodels/workspace/view.ts";
import { write } from "../operation.ts";
import { admitWrite } from "./session.ts";

const showingToAdmin = (id: string, world: World) => async () =>
  workspaceView(await referred(world, Workspace, id), "admin");

export const create = write({
  name: "workspace.create",
  summary: "Start a workspace of your own, or of a team's.",
  routes: ["POST /v0/workspaces"],
  access: "account",
  input: Fields({
    slug: Slug,
    name: Type.Optional(Line(200)),
    description: Type.Optional(Type.String({ maxLength: 2000 })),
    team: Type.Optional(TeamReference),
    ...OwnWorkspace.properties,
  }),
  output: WorkspaceView,
  on: { team: teamSubject },
  async decide({ input, subject: team }, { world, caller, mint }) {
    const { slug, name = slug, description } = input;
    if (isUuid(slug)) throw invalid("slug", "must not look like an id");
    const ladder = ladderOf(input);
    if (input.promotionRule && ladder.maturityStates.length === 0)
      throw invalid("promotionRule", "needs maturityStates");
    const owner = { ownerId: team ? null : caller.accountId, teamId: team?.id ?? null };
    if (await world.one(Workspace, { ...owner, slug })) {
      const who = team ? `The team ${team.slug} already has` : "You already have";
      throw refuse("WORKSPACE_SLUG_TAKEN", `${who} a workspace ${slug}.`);
    }
    const workspaceId = mint.id();
    const words = { name: oneLine("name", name), description: description || null };
    return {
      events: [WorkspaceCreated.of({ workspaceId, slug, ...owner, mountId: null, ...ladder, ...words })],
      answer: showingToAdmin(workspaceId, world),
    };
  },
});

const archiving = <const Verb extends "archive" | "unarchive">(verb: Verb, summary: string) =>
  write({
    name: `workspace.${verb}`,
    summary,
    routes: [`POST /v0/workspaces/:workspace/${verb}`],
    access: "account",
    input: Fields(inWorkspace),
    output: WorkspaceView,
    on: { workspace: workspaceSubject },
    guards: [hasRole("admin")],
    async decide({ subject: workspace }, scope) {
      await admitWrite(workspace, scope);
      const change = verb === "archive" ? WorkspaceArchived : WorkspaceUnarchived;
      const done = (workspace.archivedAt !== null) === (verb === "archive");
      return {
        events: done ? [] : [change.of({ workspaceId: workspace.id })],
        answer: showingToAdmin(workspace.id, scope.world),
      };
    },
  });

export const archive = archiving("archive", "Make a workspace read-only, and leave it out of lists.");

export const unarchive = archiving("unarchive", "Bring an archived workspace back.");
