import { admit } from "../access/cast.ts";

const column = (name, type = "text") => ({ name, type });
const note = [column("note")];

export const manifest = {
  slug: "scout",
  display: { displayName: "Scout", tagline: "Finds freelance leads" },
  brain: { artifacts: [{ alias: "soul", role: "soul" }] },
  memoryTables: [
    { slug: "patterns", scope: "shared", default: true, schema: note },
    { slug: "journal", scope: "operator-private", schema: note },
    { slug: "minutes", scope: "team", schema: note },
  ],
  workflowTables: [
    {
      slug: "leads",
      slugTemplate: "{agent_slug}-leads-{mount_short_id}",
      tags: ["bid"],
      schema: [column("title"), column("score", "number"), column("seen", "boolean"), column("status")],
    },
    { slug: "jobs", tags: ["bid"], schema: [column("title"), column("score", "number")] },
  ],
  session: { produceSessionOutput: true },
};

/** An account that has published the agent. */
export async function publisher(server) {
  const owner = await server.account();
  await owner.ok("artifact.publish", { type: "markdown", title: "Soul", content: "Look.", alias: "soul" });
  await owner.ok("agent.publish", { manifest });
  return owner;
}

/** A team's mount of the team's agent. The `maker` made the mount, and the `owner` owns the team. */
export async function teamMount(server, fields = {}) {
  const [owner, maker, member] = await Promise.all([server.account(), server.account(), server.account()]);
  const { slug: team } = await owner.ok("team.create", { slug: `team-of-${owner.alias}` });
  await admit(owner, team, maker);
  await admit(owner, team, member);
  await owner.ok("artifact.publish", {
    type: "markdown",
    title: "Soul",
    content: "Look.",
    alias: "soul",
    teams: [team],
  });
  await owner.ok("agent.publish", { manifest, teamSlug: team });
  const made = await maker.ok("agent.mount", { imprintSlug: "scout", teamSlug: team, ...fields });
  return { owner, maker, member, team, mount: made.id, context: made.contextArtifactPublicId };
}
