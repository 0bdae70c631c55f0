import { everyone, listed, signedIn } from "../outcomes.ts";
import { published } from "../scenes.ts";

async function aManifest(scene) {
  const { name: slug, mark } = scene;
  await published(scene, { type: "markdown", alias: slug, teams: undefined });
  return {
    manifest: { slug, display: { displayName: mark }, brain: { artifacts: [{ alias: slug, role: "soul" }] } },
  };
}

/** An unlisted agent of the team's. */
const anAgent =
  (rest = {}, field = "agent") =>
  async (scene) => {
    const { name } = await scene.owner.ok("agent.publish", {
      ...(await aManifest(scene)),
      teamSlug: scene.team,
    });
    return { [field]: name, ...rest };
  };

const inAList = (scene) => anAgent()(scene).then(() => ({}));

/** A team of the owner's and the member's that has not applied yet. */
async function aTeam({ owner, member, name: team }) {
  await owner.ok("team.create", { slug: team });
  await member.ok("team.accept-invite", { token: (await owner.ok("team.invite", { team })).token });
  return { teamSlug: team };
}

const application = { displayName: "Labs", contactEmail: "labs@example.com" };

async function applied(scene) {
  const team = await aTeam(scene);
  await scene.owner.ok("publisher.apply", { ...team, ...application, displayName: scene.mark });
  return team;
}

const teamOr = (code) => signedIn(code, { owner: "ok", member: "ok" });

const adminAlone = (given) => ({
  given,
  expect: everyone("ADMIN_REQUIRED", { readOnlyKey: "ADMIN_REQUIRED" }),
});

const aPublisher = async (scene) => ({ publisher: `team:${(await applied(scene)).teamSlug}` });

export const rows = {
  "agent.validate": {
    given: async (scene) => ({ manifest: {}, teamSlug: scene.team }),
    expect: teamOr("TEAM_NOT_FOUND"),
  },
  "agent.list": {
    given: inAList,
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown", member: "shown" }),
  },
  "agent.browse": { given: inAList, outcome: listed, expect: everyone("omitted") },
  "agent.about": {
    given: anAgent(),
    expect: everyone("IMPRINT_NOT_LOADABLE", { owner: "ok", member: "ok" }),
  },
  "agent.show": { given: anAgent(), expect: teamOr("NOT_FOUND") },
  "agent.artifacts": { given: anAgent(), expect: teamOr("NOT_FOUND") },
  "agent.fork": { given: anAgent({}, "templateSlug"), expect: teamOr("IMPRINT_NOT_LOADABLE") },
  "agent.set-listing": { given: anAgent({ isFeatured: 1 }), expect: teamOr("IMPRINT_NOT_LOADABLE") },
  "agent.set-display": { given: anAgent({ tagline: "New" }), expect: teamOr("IMPRINT_NOT_LOADABLE") },
  "agent.delete": {
    given: anAgent(),
    expect: signedIn("IMPRINT_NOT_LOADABLE", { owner: "ok", member: "FORBIDDEN" }),
  },
  "publisher.apply": {
    given: async (scene) => ({ ...(await aTeam(scene)), ...application }),
    expect: teamOr("TEAM_NOT_FOUND"),
  },
  "publisher.update": { given: applied, expect: teamOr("TEAM_NOT_FOUND") },
  "publisher.show": { given: applied, expect: teamOr("TEAM_NOT_FOUND") },
  "admin.publisher.list": adminAlone(),
  "admin.publisher.approve": adminAlone(aPublisher),
  "admin.publisher.reject": adminAlone(aPublisher),
  "admin.publisher.revoke": adminAlone(aPublisher),
  "admin.agent.list": adminAlone(),
  "admin.agent.show": adminAlone(anAgent()),
  "admin.agent.sessions": adminAlone(anAgent()),
  "admin.agent.set-listing": adminAlone(anAgent({ isPublished: false })),
};
