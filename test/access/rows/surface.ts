import { editors, listed, signedIn } from "../outcomes.ts";
import { anArtifact, published } from "../scenes.ts";

/** The owner's surface on a team's mount. The team reaches all that it is bound to, and still not the surface. */
async function aSurface(scene) {
  const { owner, team, name, mark } = scene;
  await published(scene, { type: "markdown", alias: name, teams: undefined });
  const manifest = {
    slug: name,
    display: { displayName: name },
    brain: { artifacts: [{ alias: name, role: "soul" }] },
    workflowTables: [{ slug: "leads", schema: [{ name: "note", type: "text" }] }],
  };
  await owner.ok("agent.publish", { manifest });
  const made = await owner.ok("agent.mount", { imprintSlug: name, teamSlug: team, contextMd: mark });
  const [row] = await owner.ok("agent.table-append", {
    mount: made.id,
    table: "leads",
    rows: [{ note: mark }],
  });
  const bindings = {
    leads: {
      kind: "mount_table",
      mountId: made.id,
      table: "leads",
      permissions: ["read", "update", "append"],
    },
    context: { kind: "artifact", artifactId: made.contextArtifactPublicId, permissions: ["read", "update"] },
  };
  const page = { title: mark, htmlContent: mark, bindings, mountId: made.id };
  const { publicId, revisionId } = await owner.ok("surface.publish", page);
  return { surface: publicId, revisionId, row: row.id, page };
}

const on = (restOf = (_made) => ({})) => ({
  async given(scene) {
    const made = await aSurface(scene);
    return { surface: made.surface, ...restOf(made) };
  },
  expect: signedIn("NOT_FOUND", { owner: "ok" }),
});

export const rows = {
  "mount.inspect": {
    given: async (scene) => ({ mount: (await aSurface(scene)).page.mountId }),
    expect: editors,
  },
  "artifact.inspect": { given: anArtifact(), expect: editors },
  "surface.publish": {
    given: async (scene) => ({ ...(await aSurface(scene)).page, mountId: undefined }),
    expect: signedIn("BINDING_RESOURCE_NOT_FOUND", { owner: "ok", member: "ok" }),
  },
  "surface.list": {
    given: (scene) => aSurface(scene).then(() => ({})),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown" }),
  },
  "surface.get": on(),
  "surface.open": on(),
  "surface.revisions": on(),
  "surface.update": on(() => ({ htmlContent: "<p>New" })),
  "surface.restore": on(({ revisionId }) => ({ revisionId })),
  "surface.validate": on(),
  "surface.promote": on(),
  "surface.set-default": on(),
  "surface.promote-to-imprint": on(),
  "surface.delete": on(),
  "surface.rows": on(() => ({ key: "leads" })),
  "surface.patch": on(({ row }) => ({ key: "leads", row, data: { note: "seen" } })),
  "surface.append": on(() => ({ key: "leads", rows: [{ note: "more" }] })),
  "surface.read": on(() => ({ key: "context" })),
  "surface.save-version": on(() => ({ key: "context", content: "New" })),
};
