import { manifestOf } from "../../workspace/manifest.ts";
import { listed, signedIn } from "../outcomes.ts";
import { published } from "../scenes.ts";

/** The team owns the workspace, and the collaborator is a viewer. */
const aWorkspace =
  (restOf = () => ({})) =>
  async (scene) => {
    const { owner, collaborator, team, name, mark } = scene;
    const { id: workspace } = await owner.ok("workspace.create", { slug: name, name: mark, team });
    await owner.ok("workspace.member.add", { workspace, account: collaborator.id, role: "viewer" });
    return { workspace, ...(await restOf({ ...scene, workspace })) };
  };

const written = async ({ owner, workspace, mark }) =>
  (await owner.ok("workspace.note.create", { workspace, title: mark })).id;

const aNote = (rest = {}) => aWorkspace(async (scene) => ({ note: await written(scene), ...rest }));

const twoNotes = aWorkspace(async (scene) => ({ note: await written(scene), to: await written(scene) }));

async function placed(scene) {
  const { id: item } = await published(scene, { teams: undefined });
  await scene.owner.ok("workspace.item.add", { workspace: scene.workspace, item });
  return { kind: "artifact", item };
}

async function aSlot(scene) {
  const { owner, name } = scene;
  await published(scene, { type: "markdown", alias: name, teams: undefined });
  await owner.ok("agent.publish", {
    manifest: manifestOf(name, { workspaceBindings: [{ name: "input", access: "read" }] }),
  });
  return { mount: (await owner.ok("agent.mount", { imprintSlug: name })).id, slot: "input" };
}

const roles = (viewer, admin = "ok") =>
  signedIn("WORKSPACE_NOT_FOUND", { owner: admin, member: admin, collaborator: viewer });
const [readers, writers] = [roles("ok"), roles("FORBIDDEN")];
const mountsOwner = signedIn("NOT_FOUND", { owner: "ok" });

export const rows = {
  "workspace.create": {
    given: ({ name, team }) => ({ slug: name, team }),
    expect: signedIn("TEAM_NOT_FOUND", { owner: "ok", member: "ok" }),
  },
  "workspace.list": {
    given: (scene) => aWorkspace()(scene).then(() => ({})),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown", member: "shown", collaborator: "shown" }),
  },
  "workspace.show": { given: aWorkspace(), expect: readers },
  "workspace.archive": { given: aWorkspace(), expect: writers },
  "workspace.unarchive": { given: aWorkspace(), expect: writers },
  "workspace.delete": { given: aWorkspace(), expect: writers },
  "workspace.worklist": { given: aWorkspace(), expect: readers },
  "workspace.capture": { given: aWorkspace(() => ({ text: "A thought" })), expect: writers },
  "workspace.member.list": { given: aWorkspace(), expect: readers },
  "workspace.member.add": { given: aWorkspace(() => ({ account: "stranger" })), expect: writers },
  "workspace.member.remove": { given: aWorkspace(() => ({ account: "stranger" })), expect: writers },
  "workspace.item.list": { given: aWorkspace((scene) => placed(scene).then(() => ({}))), expect: readers },
  "workspace.item.add": {
    given: aWorkspace(async (scene) => ({ item: (await published(scene)).id })),
    expect: { ...writers, member: "FORBIDDEN" },
  },
  "workspace.item.remove": { given: aWorkspace(placed), expect: writers },
  "workspace.note.list": { given: aWorkspace(), expect: readers },
  "workspace.note.create": { given: aWorkspace(() => ({ title: "A note" })), expect: writers },
  "workspace.note.get": { given: aNote(), expect: readers },
  "workspace.note.update": { given: aNote({ body: "Changed" }), expect: writers },
  "workspace.note.promote": { given: aNote(), expect: roles("FORBIDDEN", "PROMOTION_BLOCKED") },
  "workspace.note.archive": { given: aNote(), expect: writers },
  "workspace.note.unarchive": { given: aNote(), expect: writers },
  "workspace.note.delete": { given: aNote(), expect: writers },
  "workspace.link.list": { given: aNote(), expect: readers },
  "workspace.link.add": { given: twoNotes, expect: writers },
  "workspace.link.remove": { given: twoNotes, expect: writers },
  "agent.mount-workspace": { given: aWorkspace(aSlot), expect: mountsOwner },
  "agent.unbind-workspace": { given: aSlot, expect: mountsOwner },
};
