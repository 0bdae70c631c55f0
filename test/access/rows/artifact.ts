import { editors, everyone, listed, ownerAlone, readers, signedIn } from "../outcomes.ts";
import { anArtifact, beside, published } from "../scenes.ts";

async function aVersion(scene) {
  const { id: artifact, currentVersionId: version } = await published(scene);
  await scene.owner.ok("artifact.update", { artifact, content: "two" });
  return { artifact, version };
}

const byAlias = (visibility, prefix) => async (scene) => {
  await published(scene, { visibility, alias: scene.name });
  return { artifact: prefix + scene.name };
};

const byGrant = everyone("NOT_FOUND", { owner: "ok", member: "ok" });

const inBulk = (action) => ({
  when: action,
  given: async (scene) => ({ action, publicIds: [(await published(scene)).id] }),
  outcome: ({ data }) => data.failed[0]?.error ?? "ok",
  expect: ownerAlone,
});

export const rows = {
  "artifact.publish": [
    { given: () => ({ type: "text", title: "New", content: "one" }), expect: signedIn("ok") },
    {
      when: "to a team",
      given: ({ team }) => ({ type: "text", title: "New", content: "one", teams: [team] }),
      expect: signedIn("TEAM_NOT_FOUND", { owner: "ok", member: "ok" }),
    },
    {
      when: "under a parent",
      given: async (scene) => ({
        type: "text",
        title: "New",
        content: "one",
        parentArtifactId: (await published(scene)).id,
      }),
      expect: editors,
    },
  ],
  "artifact.get": [
    { when: "private", given: anArtifact(), expect: readers },
    { when: "link", given: anArtifact({}, { visibility: "link" }), expect: everyone("ok") },
    ...["", "~owner/", "_crew/"].flatMap((prefix) => [
      { when: `private, as ${prefix}alias`, given: byAlias("private", prefix), expect: byGrant },
      { when: `link, as ${prefix}alias`, given: byAlias("link", prefix), expect: byGrant },
      {
        when: `public, as ${prefix}alias`,
        given: byAlias("public", prefix),
        expect: everyone("ok", { guest: "NOT_FOUND" }),
      },
    ]),
  ],
  "artifact.cat": { given: anArtifact(), expect: readers },
  "artifact.versions": { given: anArtifact(), expect: readers },
  "artifact.version": { given: aVersion, expect: readers },
  "artifact.diff": { given: aVersion, expect: readers },
  "artifact.update": [
    { when: "private", given: anArtifact({ content: "two" }), expect: { ...editors, guest: "ok" } },
    {
      when: "public",
      given: anArtifact({ content: "two" }, { visibility: "public" }),
      expect: signedIn("FORBIDDEN", { owner: "ok", member: "ok", guest: "ok" }),
    },
    {
      when: "with a title",
      given: anArtifact({ content: "two", title: "New" }),
      expect: { ...editors, guest: "FORBIDDEN" },
    },
  ],
  "artifact.patch": [
    { when: "title", given: anArtifact({ title: "New" }), expect: editors },
    {
      when: "title of a public one",
      given: anArtifact({ title: "New" }, { visibility: "public" }),
      expect: signedIn("FORBIDDEN", { owner: "ok", member: "ok" }),
    },
    { when: "visibility", given: anArtifact({ visibility: "public" }), expect: ownerAlone },
    { when: "folder", given: anArtifact({ folderId: null }), expect: ownerAlone },
  ],
  "artifact.archive": { given: anArtifact(), expect: ownerAlone },
  "artifact.unarchive": { given: anArtifact(), expect: ownerAlone },
  "artifact.delete": { given: anArtifact(), expect: ownerAlone },
  "artifact.delete-version": { given: aVersion, expect: ownerAlone },
  "version.redact": {
    given: async (scene) => ({ id: (await aVersion(scene)).version, reason: "Leak" }),
    expect: ownerAlone,
  },
  "artifact.bulk": [inBulk("archive"), inBulk("delete")],
  "artifact.fork": { given: anArtifact(), expect: editors },
  "artifact.star": { given: anArtifact(), expect: editors },
  "artifact.unstar": { given: anArtifact(), expect: editors },
  "artifact.starred": {
    async given(scene) {
      const { id: artifact } = await published(scene);
      for (const fan of [scene.member, scene.exMember]) await fan.ok("artifact.star", { artifact });
      return {};
    },
    outcome: listed,
    expect: signedIn("omitted", { member: "shown" }),
  },
  "artifact.list": [
    {
      given: beside((scene) => published(scene, { visibility: "public" })),
      outcome: listed,
      expect: signedIn("omitted", { owner: "shown" }),
    },
    {
      when: "of a team",
      given: beside(published, { team: "crew" }),
      outcome: listed,
      expect: signedIn("TEAM_NOT_FOUND", { owner: "shown", member: "shown" }),
    },
  ],
  "artifact.stats": { expect: signedIn("ok") },
};
