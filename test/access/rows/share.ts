import { linkTo } from "../../support/link.ts";
import { ownerAlone, signedIn } from "../outcomes.ts";
import { opened, published } from "../scenes.ts";

export const rows = {
  "share.draft": [
    {
      when: "artifact",
      given: async (scene) => ({ subject: `artifact:${(await published(scene)).id}` }),
      expect: ownerAlone,
    },
    {
      when: "thread",
      given: async (scene) => ({ subject: `thread:${(await opened(scene)).id}` }),
      expect: signedIn("NOT_FOUND", { owner: "ok", collaborator: "ok", member: "ok" }),
    },
  ],
  "share.revoke": {
    given: async (scene) => ({ token: linkTo(`thread:${(await opened(scene)).id}`, scene.collaborator) }),
    expect: signedIn("FORBIDDEN", { owner: "ok", collaborator: "ok" }),
  },
};
