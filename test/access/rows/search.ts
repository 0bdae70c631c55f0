import { editors, signedIn } from "../outcomes.ts";
import { opened, published } from "../scenes.ts";

const finding = (when, make, others) => ({
  when,
  given: (scene) => make(scene).then(() => ({ q: scene.mark })),
  outcome: ({ data }) => (data.total > 0 || data.results.length > 0 ? "shown" : "omitted"),
  expect: signedIn("omitted", { owner: "shown", ...others }),
});

export const rows = {
  search: [
    finding("a team's artifact", published, { member: "shown" }),
    finding("a public artifact", (scene) => published(scene, { visibility: "public", teams: undefined })),
    finding("a team's thread", opened, { collaborator: "shown", member: "shown" }),
    {
      when: "within an artifact",
      given: async (scene) => ({ q: "any", artifact: (await published(scene)).id }),
      expect: editors,
    },
  ],
};
