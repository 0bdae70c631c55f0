import { listed, signedIn } from "../outcomes.ts";
import { beside, opened, published } from "../scenes.ts";

const anItem = (type, make) => async (scene) => ({
  items: [{ subject_type: type, subject_id: (await make(scene)).id }],
});

const deleting = (type, make, others) => ({
  when: type,
  given: anItem(type, make),
  outcome: ({ data }) => data.skipped[0]?.reason ?? "ok",
  expect: signedIn("not_found", { owner: "ok", member: "not_owner", ...others }),
});

export const rows = {
  inbox: [
    {
      when: "thread",
      given: beside(opened),
      outcome: listed,
      expect: signedIn("omitted", { collaborator: "shown", member: "shown" }),
    },
    {
      when: "artifact",
      given: beside(published),
      outcome: listed,
      expect: signedIn("omitted", { member: "shown" }),
    },
    {
      when: "of a team",
      given: ({ team }) => ({ team }),
      expect: signedIn("TEAM_NOT_FOUND", { owner: "ok", member: "ok" }),
    },
  ],
  "inbox.clear": { given: anItem("thread", opened), expect: signedIn("ok") },
  "inbox.unclear": { given: anItem("thread", opened), expect: signedIn("ok") },
  "inbox.delete": [
    deleting("thread", opened, { collaborator: "not_owner" }),
    deleting("artifact", published),
  ],
};
