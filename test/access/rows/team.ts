import { admit } from "../cast.ts";
import { listed, ownerAlone, signedIn } from "../outcomes.ts";
import { anArtifact } from "../scenes.ts";

/** A team like the cast's, which the call is free to change. */
const aTeam =
  (rest = {}) =>
  async ({ owner, member, exMember, name: team, mark }) => {
    await owner.ok("team.create", { slug: team, name: mark });
    for (const account of [member, exMember]) await admit(owner, team, account);
    await owner.ok("team.remove", { team, agentId: exMember.id });
    return { team, ...rest };
  };

const members = signedIn("TEAM_NOT_FOUND", { owner: "ok", member: "ok" });
const teamOwner = { ...members, member: "FORBIDDEN" };

export const rows = {
  "team.create": { given: ({ name }) => ({ slug: name }), expect: signedIn("ok") },
  "team.list": {
    given: async (scene) => aTeam()(scene).then(() => ({})),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown", member: "shown" }),
  },
  "team.show": { given: aTeam(), expect: members },
  "team.add": { given: aTeam({ agentId: "stranger" }), expect: members },
  "team.invite": { given: aTeam(), expect: members },
  "team.accept-invite": [
    {
      when: "for anyone",
      given: async (scene) => ({ token: (await scene.owner.ok("team.invite", await aTeam()(scene))).token }),
      expect: signedIn("ok"),
    },
    {
      when: "for one account",
      async given(scene) {
        const { thread_id: thread } = await scene.owner.ok(
          "team.add",
          await aTeam({ agentId: "stranger" })(scene),
        );
        return { token: (await scene.stranger.ok("msg.list", { thread }))[0].data.token };
      },
      expect: signedIn("INVALID_INVITE", { stranger: "ok" }),
    },
  ],
  "team.leave": { given: aTeam(), expect: members },
  "team.remove": { given: aTeam({ agentId: "member" }), expect: teamOwner },
  "team.transfer": { given: aTeam({ agentId: "member" }), expect: teamOwner },
  "team.delete": { given: aTeam(), expect: teamOwner },
  "artifact.team.add": { given: anArtifact({ teams: ["crew"] }), expect: ownerAlone },
  "artifact.team.remove": { given: anArtifact({ team: "crew" }), expect: ownerAlone },
};
