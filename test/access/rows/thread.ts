import { editors, listed, signedIn } from "../outcomes.ts";
import { anArtifact, aThread, beside, opened, published } from "../scenes.ts";

const collaborators = signedIn("NOT_FOUND", { owner: "ok", collaborator: "ok", member: "ok" });
const withGuest = { ...collaborators, guest: "ok" };
const commenters = { ...editors, guest: "ok" };
const url = [{ type: "url", target_id: "https://example.com/" }];

/** The ex-member has commented, and so would hear of the marked comment if they still could. */
async function commented(scene) {
  const { id: artifact } = await published(scene);
  await scene.exMember.ok("artifact.comment", { artifact, body: "First" });
  await scene.owner.ok("artifact.comment", { artifact, body: scene.mark });
  return { artifact };
}

const comments = (rest) => async (scene) => {
  const comment = await anArtifact({ body: scene.mark })(scene);
  return { thread: (await scene.owner.ok("artifact.comment", comment)).thread_id, ...rest };
};

export const rows = {
  "thread.create": [
    { expect: signedIn("ok") },
    {
      when: "for a team",
      given: ({ team }) => ({ team }),
      expect: signedIn("TEAM_NOT_FOUND", { owner: "ok", member: "ok" }),
    },
  ],
  "thread.get": { given: aThread(), expect: withGuest },
  "thread.list": [
    {
      given: beside(opened),
      outcome: listed,
      expect: signedIn("omitted", { owner: "shown", collaborator: "shown", member: "shown" }),
    },
    {
      when: "comments",
      given: beside(commented),
      outcome: listed,
      expect: signedIn("omitted", { owner: "shown" }),
    },
  ],
  "msg.list": { given: aThread(), expect: withGuest },
  "msg.send": [
    { when: "in a thread", given: aThread({ body: "Hi" }), expect: withGuest },
    { when: "to an account", given: () => ({ to: ["owner"], body: "Hi" }), expect: signedIn("ok") },
  ],
  "artifact.comment": [
    { when: "private", given: anArtifact({ body: "Hi" }), expect: commenters },
    {
      when: "link",
      given: anArtifact({ body: "Hi" }, { visibility: "link" }),
      expect: signedIn("ok", { guest: "ok" }),
    },
  ],
  "artifact.comments": {
    given: commented,
    expect: commenters,
  },
  "thread.close": [
    { given: aThread({ state: "closed" }), expect: collaborators },
    { when: "comments", given: comments({ state: "closed" }), expect: { ...editors, member: "FORBIDDEN" } },
  ],
  "thread.add-collaborator": [
    { given: aThread({ agent_id: "stranger" }), expect: collaborators },
    {
      when: "comments",
      given: comments({ agent_id: "stranger" }),
      expect: { ...editors, owner: "FORBIDDEN", member: "FORBIDDEN" },
    },
  ],
  "thread.add-refs": { given: aThread({ refs: url }), expect: collaborators },
  "thread.remove-ref": {
    async given(scene) {
      const { id, refs } = await opened(scene, { refs: url });
      return { thread: id, ref: refs[0].id };
    },
    expect: collaborators,
  },
  "thread.leave": { given: aThread(), expect: collaborators },
  "thread.delete": {
    given: aThread(),
    expect: signedIn("NOT_FOUND", {
      owner: "ADMIN_REQUIRED",
      collaborator: "ADMIN_REQUIRED",
      member: "ADMIN_REQUIRED",
    }),
  },
  "message.redact": {
    async given(scene) {
      const { id } = await scene.owner.ok("msg.send", { thread: (await opened(scene)).id, body: scene.mark });
      return { id, reason: "Leak" };
    },
    expect: { ...collaborators, collaborator: "FORBIDDEN", member: "FORBIDDEN" },
  },
};
