import { admit } from "../access/cast.ts";

const note = { name: "note", type: "text" };

/** An agent with a table and a memory artifact in every layer. */
export const coach = {
  slug: "coach",
  display: { displayName: "Coach" },
  brain: { artifacts: [{ alias: "soul", role: "soul" }] },
  memoryTables: [
    { slug: "patterns", scope: "shared", default: true, schema: [note] },
    { slug: "decisions", scope: "team", schema: [note] },
    { slug: "diary", scope: "operator-private", schema: [note, { name: "share", type: "boolean" }] },
  ],
  memoryArtifacts: [
    { alias: "wisdom", scope: "shared" },
    { alias: "charter", scope: "team" },
    { alias: "journal", scope: "operator-private" },
  ],
};

export const agent = coach.slug;

export const text = (owner, alias, content, fields = {}) =>
  owner.ok("artifact.publish", { type: "markdown", title: alias, alias, content, ...fields });

/** A new account that has published the coach, with `changes` to its manifest and `texts` by their aliases. */
export async function publisher(server, changes = {}, texts = {}) {
  const owner = await server.account();
  for (const [alias, content] of Object.entries({ soul: "Be frank.", ...texts }))
    await text(owner, alias, content);
  await owner.ok("agent.publish", { manifest: { ...coach, ...changes } });
  return owner;
}

/** A team of two that owns the coach. */
export async function crew(server, changes = {}) {
  const [ann, bob] = [await server.account(), await server.account()];
  const { slug: team } = await ann.ok("team.create", { slug: `of-${ann.alias}` });
  await admit(ann, team, bob);
  await text(ann, "soul", "Be frank.", { teams: [team] });
  await ann.ok("agent.publish", { manifest: { ...coach, ...changes }, teamSlug: team });
  return { ann, bob, team };
}

/** A load's answer, with the session's writes. */
export async function sit(account, input = {}) {
  const loaded = await account.ok("agent.load", { agent, ...input });
  const token = loaded.sessionToken;
  return {
    ...loaded,
    token,
    record: (table, payload) => account.ok("agent.record", { token, table, payload }),
    rewrite: (alias, content) => account.ok("agent.rewrite-artifact", { token, alias, content }),
    theme: (slug, fields = {}) => account.ok("agent.theme.upsert", { token, slug, ...fields }),
  };
}

export const notesIn = (layer) => layer.tables[0].rows.map(({ data }) => data.note);
