import { coach, text } from "../../session/coach.ts";
import { signedIn } from "../outcomes.ts";

async function aTeamAgent({ owner, team, name, mark }) {
  await text(owner, name, mark, { teams: [team], visibility: "private" });
  const brain = { artifacts: [{ alias: name, role: "soul" }] };
  const manifest = { ...coach, slug: name, brain, themes: { scope: "team" } };
  await owner.ok("agent.publish", { manifest, teamSlug: team });
  return { agent: `_${team}/${name}` };
}

const loaded = async (scene) => scene.owner.ok("agent.load", await aTeamAgent(scene));

const inSession = (rest) => ({
  given: async (scene) => ({ token: (await loaded(scene)).sessionToken, ...rest }),
  expect: signedIn("SESSION_NOT_FOUND", { owner: "ok" }),
});

const members = (code) => signedIn(code, { owner: "ok", member: "ok" });

const onTheme = (rest) => ({
  async given(scene) {
    const { sessionToken: token, mount } = await loaded(scene);
    await scene.owner.ok("agent.theme.upsert", { token, slug: "plan", name: scene.mark });
    return { mount: mount.id, ...rest };
  },
  expect: members("NOT_FOUND"),
});

export const rows = {
  "agent.load": [
    { when: "by its agent", given: aTeamAgent, expect: members("IMPRINT_NOT_LOADABLE") },
    {
      when: "by its mount",
      given: async (scene) => ({ mount: (await loaded(scene)).mount.id }),
      expect: members("NOT_FOUND"),
    },
  ],
  "agent.record": inSession({ payload: { note: "Too wide" } }),
  "agent.rewrite-artifact": inSession({ alias: "charter", content: "Narrower" }),
  "agent.end": inSession({}),
  "agent.theme.upsert": inSession({ slug: "plan" }),
  "agent.theme.list": onTheme({}),
  "agent.theme.show": onTheme({ slug: "plan" }),
  "agent.theme.archive": onTheme({ slug: "plan" }),
};
