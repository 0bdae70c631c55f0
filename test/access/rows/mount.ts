import { editors, everyone, ownerAlone } from "../outcomes.ts";
import { published } from "../scenes.ts";

/** A team's mount of the owner's agent, with a row in its workflow table. */
async function aTeamMount(scene) {
  const { owner, team, name, mark } = scene;
  await published(scene, { type: "markdown", alias: name, teams: undefined });
  const manifest = {
    slug: name,
    kind: "skill",
    display: { displayName: name },
    brain: { artifacts: [{ alias: name, role: "soul" }] },
    workflowTables: [{ slug: "leads", tags: ["bid"], schema: [{ name: "note", type: "text" }] }],
  };
  await owner.ok("agent.publish", { manifest });
  const { id: mount } = await owner.ok("agent.mount", { imprintSlug: name, teamSlug: team, contextMd: mark });
  const [row] = await owner.ok("agent.table-append", { mount, table: "leads", rows: [{ note: mark }] });
  return { mount, row: row.id };
}

const on = (rest = {}, expect = editors) => ({
  given: async (scene) => ({ mount: (await aTeamMount(scene)).mount, ...rest }),
  expect,
});

export const rows = {
  "agent.mount-artifacts": on(),
  "agent.mount-context": on(),
  "agent.mount-rename": on({ name: "other" }),
  "agent.mount-config": on({ imprintConfig: { tone: "dry" } }),
  "agent.mount-a2a": on({ exposed: true }, ownerAlone),
  "agent.a2a-card": [
    { when: "the mount is not exposed", ...on({}, everyone("NOT_FOUND")) },
    {
      when: "the mount is exposed",
      async given(scene) {
        const { mount } = await aTeamMount(scene);
        await scene.owner.ok("agent.mount-a2a", { mount, exposed: true });
        return { mount };
      },
      expect: everyone("ok"),
    },
  ],
  "agent.unmount": on({}, ownerAlone),
  "agent.table-list": on(),
  "agent.table-rows": on({ table: "leads" }),
  "agent.table-latest": on({ table: "leads" }),
  "agent.table-by-tag": on({ tag: "bid" }),
  "agent.table-append": on({ table: "leads", rows: [{ note: "more" }] }),
  "agent.table-patch": {
    given: async (scene) => ({ ...(await aTeamMount(scene)), table: "leads", data: { note: "seen" } }),
    expect: editors,
  },
};
