import { listed, signedIn } from "../outcomes.ts";
import { published } from "../scenes.ts";

const members = (outcome) => signedIn("TEAM_NOT_FOUND", { owner: outcome, member: outcome });
const personal = signedIn("FOLDER_NOT_FOUND", { owner: "ok" });

/** The row twice: for a folder of the owner's, named by id, and for one of the team's. */
const ofBothKinds = (expectedOfTeam, restOf = () => ({})) => [
  {
    when: "personal",
    given: async ({ owner, name }) => ({
      folder: (await owner.ok("folder.create", { slug: name })).id,
      ...restOf(name),
    }),
    expect: personal,
  },
  {
    when: "a team's",
    async given(scene) {
      const { owner, team, name } = scene;
      await owner.ok("folder.create", { team, slug: name });
      await published(scene, { team, folder: name });
      return { team, folder: name, ...restOf(name) };
    },
    expect: expectedOfTeam,
  },
];

const listing =
  (team) =>
  async ({ owner, mark }) => {
    await owner.ok("folder.create", { team, slug: mark });
    return { team };
  };

export const rows = {
  "folder.create": [
    { when: "personal", given: ({ name }) => ({ slug: name }), expect: signedIn("ok") },
    { when: "a team's", given: ({ team, name }) => ({ team, slug: name }), expect: members("ok") },
  ],
  "folder.list": [
    { when: "personal", given: listing(), outcome: listed, expect: signedIn("omitted", { owner: "shown" }) },
    { when: "a team's", given: listing("crew"), outcome: listed, expect: members("shown") },
  ],
  "folder.show": ofBothKinds(members("ok")),
  "folder.rename": ofBothKinds(members("ok"), (name) => ({ slug: `${name}-renamed` })),
  "folder.delete": ofBothKinds({ ...members("ok"), member: "FORBIDDEN" }),
};
