import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { admit } from "../access/cast.ts";
import { useServer } from "../support/server.ts";

const notes = { slug: "notes", scope: "shared", default: true, schema: [{ name: "note", type: "text" }] };

const manifestOf = (slug, more = {}) => ({
  slug,
  display: { displayName: slug },
  brain: { artifacts: [{ alias: "soul", role: "soul" }] },
  memoryTables: [notes],
  ...more,
});

const text = (who, alias, more = {}) =>
  who.ok("artifact.publish", { type: "markdown", title: alias, alias, content: `Text of ${alias}`, ...more });

describe("agents", () => {
  const server = useServer();

  async function author() {
    const who = await server.account();
    return { ...who, soul: await text(who, "soul", { visibility: "private" }) };
  }

  async function approved() {
    const who = await author();
    await who.ok("publisher.apply", { displayName: "Labs", contactEmail: "labs@example.com" });
    await server.admin.ok("admin.publisher.approve", { publisher: who.alias });
    return who;
  }

  it("reports every fault of a manifest at once, each with its code and path", async () => {
    const [me, other] = [await author(), await server.account()];
    await text(other, "theirs", { visibility: "public" });
    const manifest = manifestOf("broken", {
      display: {},
      brain: { artifacts: [{ alias: "gone", role: "soul" }] },
      commands: [{ name: "go", playbook: "gone" }],
      memoryTables: [{ ...notes, default: false, uniqueKey: ["nope"] }],
      mountIntake: { starterArtifactAlias: "gone" },
      themes: { scope: "team", starterArtifactAlias: "theirs" },
      crossSessionReferences: { enabled: true, eligibleFlag: "note" },
      tools: [
        { kind: "fax", bind: "a", binds: { table: "out" } },
        { kind: "twitter", bind: "b", preferenceOverride: ["pigeon"] },
      ],
      inboundEmail: { addressTemplate: "in@example.com" },
      session: { ttlHours: "long" },
      surfaces: [{ alias: "board", htmlArtifactAlias: "gone" }],
    });
    const { ok, errors } = await me.ok("agent.validate", { manifest, publish: true });
    assert.equal(ok, false);
    assert.deepEqual(
      errors.map(({ code, path }) => `${code} ${path.join(".")}`),
      [
        "INVALID_MANIFEST display.displayName",
        "INVALID_MANIFEST session.ttlHours",
        "INVALID_MANIFEST memoryTables",
        "INVALID_MANIFEST memoryTables.0.uniqueKey.0",
        "INVALID_MANIFEST crossSessionReferences.eligibleFlag",
        "TOOL_KIND_NOT_REGISTERED tools.0.kind",
        "TOOL_BINDS_TABLE_NOT_FOUND tools.0.binds.table",
        "TOOL_PREFERENCE_OVERRIDE_INVALID tools.1.preferenceOverride.0",
        "SETUP_RUNBOOK_MISSING_FOR_REQUIRED_TOOLS tools.1",
        "INBOUND_EMAIL_MISSING_MOUNT_SHORT_ID inboundEmail.addressTemplate",
        "BRAIN_ARTIFACT_NOT_FOUND brain.artifacts.0.alias",
        "PLAYBOOK_ARTIFACT_NOT_FOUND commands.0.playbook",
        "STARTER_ARTIFACT_NOT_FOUND mountIntake.starterArtifactAlias",
        "THEMES_STARTER_OWNERSHIP_MISMATCH themes.starterArtifactAlias",
        "SURFACE_ARTIFACT_NOT_FOUND surfaces.0.htmlArtifactAlias",
        "PUBLISHER_REQUIRED publish",
      ],
    );
    const refused = await me.refused("INVALID_MANIFEST", "agent.publish", { manifest, publish: true });
    assert.deepEqual(refused.errors, errors);
    for (const [code, more] of Object.entries({
      THEMES_STARTER_NOT_FOUND: { themes: { scope: "team", starterArtifactAlias: "gone" } },
      SETUP_RUNBOOK_ARTIFACT_NOT_FOUND: { setupRunbook: { alias: "gone" } },
      INVALID_MANIFEST: { slug: "mine" },
    }))
      await me.refused(code, "agent.publish", { manifest: manifestOf("broken", more) });
    assert.deepEqual(await me.ok("agent.list"), []);
  });

  it("answers a dry run with a bare 200, pass or fail, and logs nothing", async () => {
    const me = await author();
    const { position } = server;
    for (const [manifest, ok] of [
      [manifestOf("dry"), true],
      [{ slug: "dry" }, false],
    ]) {
      const { status, bytes } = await me.http("POST", "/v0/agents", { body: { manifest, dryRun: true } });
      const verdict = JSON.parse(bytes);
      assert.deepEqual([status, verdict.ok, verdict.slug, verdict.data], [200, ok, "dry", undefined]);
      assert.deepEqual(verdict.resolved.brainArtifacts, ok ? [{ alias: "soul", publicId: me.soul.id }] : []);
    }
    assert.equal(server.position, position);
  });

  it("reads older spellings and skills, and keeps keys that it does not know", async () => {
    const me = await author();
    const schema = [{ name: "note", type: "text", hint: "kept" }];
    const { manifest, warnings } = await me.ok("agent.publish", {
      manifest: {
        slug: "old",
        display: { displayName: "Old" },
        brain: { assets: [{ alias: "soul", role: "soul" }] },
        memoryCollections: [{ ...notes, schema, scope: "agent", collectionAssetAlias: "old-notes" }],
        memoryAssets: [
          { alias: "diary", scope: "agent" },
          { alias: "lost", logicalAlias: "voice", scope: "team" },
        ],
        session: { produceArtifact: true },
        heroImage: "hero",
      },
    });
    assert.deepEqual(manifest.memoryTables, [
      { ...notes, schema, scope: "operator-private", tableArtifactAlias: "old-notes" },
    ]);
    assert.equal(manifest.memoryArtifacts[0].logicalAlias, "diary");
    assert.deepEqual([manifest.session, manifest.heroImage], [{ produceSessionOutput: true }, "hero"]);
    assert.match(warnings.join(), /voice starts empty/);
    await me.ok("agent.load", { agent: "old" });
    await me.ok("agent.publish", { manifest: manifestOf("skill", { kind: "skill", memoryTables: [] }) });
  });

  it("counts versions and drift, keeps its folder locked, and unfiles what it drops", async () => {
    const me = await author();
    const { folderId } = await me.ok("agent.publish", { manifest: manifestOf("coach") });
    await me.ok("agent.mount", { imprintSlug: "coach" });
    await me.refused("FOLDER_LOCKED", "folder.delete", { folder: folderId });
    await me.refused("FOLDER_LOCKED", "artifact.patch", { artifact: "soul", folderId: null });
    await me.refused("ARTIFACT_IN_USE", "artifact.delete", { artifact: "soul" });

    const next = await text(me, "next");
    const brain = { artifacts: [{ alias: "next", role: "soul" }] };
    await me.ok("agent.publish", { manifest: manifestOf("coach", { brain }) });
    await me.ok("agent.set-display", { agent: "coach", tagline: "Better" });
    const shown = await me.ok("agent.show", { agent: "coach" });
    assert.deepEqual([shown.publishedVersion, shown.driftedMountCount], [2, 1]);
    assert.deepEqual(shown.manifest.display, { displayName: "coach", tagline: "Better" });
    await me.refused("NO_FIELDS", "agent.set-display", { agent: "coach" });
    await me.ok("artifact.delete", { artifact: "soul" });

    await me.ok("artifact.patch", { artifact: next.id, alias: "renamed" });
    await text(me, "next");
    const [pinned, memory] = await me.ok("agent.artifacts", { agent: "coach" });
    assert.deepEqual([pinned.publicId, memory.kind], [next.id, "shared-memory"]);
  });

  it("lets any member edit a team's agent, and nobody who has left", async () => {
    const [maker, lead] = [await author(), await author()];
    await lead.ok("team.create", { slug: "crew" });
    await admit(lead, "crew", maker);
    const submission = { manifest: manifestOf("ours"), teamSlug: "crew" };
    await maker.ok("agent.publish", submission);
    assert.equal((await lead.ok("agent.publish", submission)).name, "_crew/ours");
    assert.equal((await lead.ok("agent.artifacts", { agent: "ours" }))[0].publicId, maker.soul.id);
    await lead.ok("artifact.update", { artifact: maker.soul.id, content: "Edited" });

    await maker.ok("team.leave", { team: "crew" });
    await maker.refused("IMPRINT_NOT_LOADABLE", "agent.delete", { agent: "_crew/ours" });
    await maker.ok("artifact.update", { artifact: maker.soul.id, content: "By somebody who has left" });
    const brain = async () =>
      (await lead.ok("agent.load", { agent: "ours" })).brain[0].content.split("\n")[1];
    assert.equal(await brain(), "Edited");
    await maker.ok("artifact.delete", { artifact: "soul" });
    await lead.ok("agent.publish", submission);
    const [{ publicId: copy }] = await lead.ok("agent.artifacts", { agent: "ours" });
    await lead.ok("artifact.update", { artifact: copy, content: "The team's own" });
    assert.equal(await brain(), "The team's own");
    assert.deepEqual(await maker.ok("agent.list"), []);
    await lead.ok("agent.unmount", { mount: "ours" });
    await lead.refused("TEAM_HAS_AGENTS", "team.delete", { team: "crew" });
    await lead.ok("agent.delete", { agent: "ours" });
    await lead.ok("team.delete", { team: "crew" });
  });

  it("copies a former member's text for each of a team's agents that is made of it", async () => {
    const [maker, lead] = [await author(), await server.account()];
    await lead.ok("team.create", { slug: "pair" });
    await admit(lead, "pair", maker);
    const submissions = ["one", "two"].map((slug) => ({ manifest: manifestOf(slug), teamSlug: "pair" }));
    for (const each of submissions) await maker.ok("agent.publish", each);
    await maker.ok("team.leave", { team: "pair" });
    for (const each of submissions) await lead.ok("agent.publish", each);
    await lead.ok("agent.delete", { agent: "one" });
    assert.match((await lead.ok("agent.load", { agent: "two" })).brain[0].content, /Text of soul/);
  });

  it("leaves a detached mount's memory and themes to be read, each by those who could before", async () => {
    const [owner, ann, bob] = [await approved(), await server.account(), await server.account()];
    await ann.ok("team.create", { slug: "renters" });
    await admit(ann, "renters", bob);
    const manifest = manifestOf("let", {
      memoryTables: [notes, { ...notes, slug: "diary", scope: "operator-private", default: false }],
      memoryArtifacts: [{ alias: "charter", scope: "team" }],
      themes: { scope: "team" },
    });
    await owner.ok("agent.publish", { manifest, publish: true });
    const { sessionToken: token, ...loaded } = await ann.ok("agent.load", { agent: "let", team: "renters" });
    const mount = loaded.mount.id;
    await ann.ok("agent.record", { token, table: "diary", payload: { note: "detached-diary" } });
    await ann.ok("agent.theme.upsert", { token, slug: "hiring", summary: "detached-theme" });
    await owner.ok("agent.delete", { agent: "let" });

    await ann.refused("SESSION_ENDED", "agent.record", { token, payload: {} });
    await ann.refused("MOUNT_DETACHED", "agent.load", { mount });
    const diary = (who) => who.http("GET", `/v0/operator/mounts/${mount}/tables/diary/rows`);
    assert.equal((await diary(ann)).data[0].data.note, "detached-diary");
    assert.equal((await diary(bob)).error, "MOUNT_TABLE_NOT_FOUND");
    const { layers } = await bob.ok("agent.show-mount", { mount });
    assert.deepEqual([layers.shared, layers.team.memoryArtifacts[0].logicalAlias], [null, "charter"]);
    assert.equal((await bob.ok("agent.theme.show", { mount, slug: "hiring" })).summary, "detached-theme");
    await ann.ok("agent.unmount", { mount });
    assert.deepEqual(await server.tracesOf("detached-"), []);
  });

  it("lists an agent only while its publisher is approved", async () => {
    const [me, stranger] = [await author(), await server.account()];
    const [manifest, publisher] = [manifestOf("gated"), me.alias];
    const application = { displayName: "Labs", contactEmail: "private@example.com" };
    await me.ok("agent.publish", { manifest });
    await me.refused("PUBLISHER_NOT_FOUND", "publisher.show");
    await me.ok("publisher.apply", application);
    await me.refused("PUBLISHER_ALREADY_EXISTS", "publisher.apply", application);
    await me.refused("PUBLISHER_REQUIRED", "agent.publish", { manifest, publish: true });
    await me.refused("PUBLISHER_REQUIRED", "agent.set-listing", { agent: "gated", isPublished: true });
    await me.refused("ADMIN_REQUIRED", "admin.publisher.approve", { publisher });
    await server.admin.refused("PUBLISHER_NOT_APPROVED", "admin.publisher.revoke", { publisher });
    await server.admin.ok("admin.publisher.reject", { publisher, reason: "No site" });
    assert.equal((await me.ok("publisher.show")).rejectionReason, "No site");
    assert.equal((await me.ok("publisher.update", { websiteUrl: "https://example.com" })).status, "pending");
    await server.admin.ok("admin.publisher.approve", { publisher });
    await me.refused("PUBLISHER_LOCKED", "publisher.update", { displayName: "Other" });

    await me.ok("agent.publish", { manifest, publish: true, isFeatured: 10 });
    const again = await me.ok("agent.publish", { manifest });
    assert.deepEqual([again.isPublished, again.isFeatured], [true, 10]);
    const listing = await server.anonymous.ok("agent.browse", { query: "GATED" });
    assert.equal(listing[0].publisher.displayName, "Labs");
    assert.doesNotMatch(JSON.stringify(listing), /private@/);
    await stranger.ok("agent.load", { agent: "gated" });
    assert.equal(
      (await server.admin.ok("admin.agent.sessions", { agent: "gated" }))[0].accountId,
      stranger.id,
    );
    await stranger.refused("FORBIDDEN", "agent.set-listing", { agent: "gated", isPublished: false });

    await server.admin.ok("admin.publisher.revoke", { publisher });
    assert.deepEqual(await server.anonymous.ok("agent.browse", { query: "gated" }), []);
    await stranger.refused("IMPRINT_NOT_LOADABLE", "agent.load", { agent: "gated" });
  });

  it("refuses a slug that two listed agents have, unless one is the caller's", async () => {
    const [one, two, stranger] = [await approved(), await approved(), await server.account()];
    for (const who of [one, two])
      await who.ok("agent.publish", { manifest: manifestOf("twin"), publish: true });
    await stranger.refused("AMBIGUOUS_AGENT_SLUG", "agent.load", { agent: "twin" });
    await stranger.ok("agent.load", { agent: `~${one.alias}/twin` });
    assert.equal((await two.ok("agent.about", { agent: "twin" })).name, `~${two.alias}/twin`);
  });

  it("forks an agent into unlisted copies that outlive it", async () => {
    const [owner, me] = [await approved(), await server.account()];
    await owner.ok("agent.publish", { manifest: manifestOf("source"), publish: true });
    await text(me, "copy-soul");
    const fork = await me.ok("agent.fork", { templateSlug: "source", newSlug: "copy" });
    assert.deepEqual([fork.isPublished, fork.manifest.brain.artifacts[0].alias], [false, "copy-soul-2"]);
    await me.refused("AGENT_SLUG_TAKEN", "agent.fork", { templateSlug: "source", newSlug: "copy" });
    assert.equal((await me.ok("agent.fork", { templateSlug: "source" })).slug, `source-${me.alias}`);

    await owner.ok("agent.delete", { agent: "source" });
    await owner.ok("artifact.delete", { artifact: "soul" });
    const [{ path, contentUrl }] = fork.scaffoldFiles;
    assert.equal(path, "mountedagents/copy/brain/copy-soul-2.md");
    assert.equal(`${(await me.http("GET", contentUrl)).bytes}`, "Text of soul");
  });

  it("erases an agent with its owner's mounts, and leaves a stranger theirs", async () => {
    const [owner, stranger] = [await approved(), await server.account()];
    const manifest = manifestOf("doomed", { display: { displayName: "erased-name" } });
    await owner.ok("agent.publish", { manifest, publish: true });
    await owner.ok("agent.mount", { imprintSlug: "doomed", contextMd: "erased-context" });
    const theirs = await stranger.ok("agent.mount", { imprintSlug: "doomed", contextMd: "Theirs" });
    const { sessionToken: token } = await stranger.ok("agent.load", { agent: "doomed" });
    await stranger.ok("agent.record", { token, payload: { note: "erased-row" } });
    await text(owner, "sheet", { agent: "doomed", content: "erased-sheet" });

    const { unmounted, detached } = await owner.ok("agent.delete", { agent: "doomed" });
    assert.deepEqual([unmounted, detached], [1, 1]);
    for (const word of ["name", "context", "row", "sheet"])
      assert.deepEqual(await server.tracesOf(`erased-${word}`), [], word);
    assert.equal(await stranger.ok("artifact.cat", { artifact: theirs.contextArtifactPublicId }), "Theirs");
    assert.equal((await stranger.ok("agent.mounts")).length, 1);
    assert.equal((await owner.ok("agent.publish", { manifest })).publishedVersion, 1);
  });

  it("keeps attached documents out of the list, and lets their owner delete them", async () => {
    const me = await author();
    await me.ok("agent.publish", { manifest: manifestOf("host") });
    const mount = await me.ok("agent.mount", { imprintSlug: "host" });
    await text(me, "guide", { agent: "host" });
    await text(me, "runbook", { mount: mount.id });
    assert.deepEqual(
      (await me.ok("artifact.list")).map(({ alias }) => alias),
      ["soul"],
    );
    assert.equal((await me.ok("agent.artifacts", { agent: "host" })).at(-1).alias, "guide");
    const brain = { artifacts: [{ alias: "guide", role: "soul" }] };
    await me.refused("BRAIN_ARTIFACT_NOT_FOUND", "agent.publish", {
      manifest: manifestOf("other", { brain }),
    });
    const both = { type: "text", title: "Both", content: "", agent: "host", mount: mount.id };
    await me.refused("INVALID_FIELD", "artifact.publish", both);
    await me.refused("ARTIFACT_IN_USE", "artifact.delete", { artifact: mount.contextArtifactPublicId });
    for (const artifact of ["guide", "runbook"]) await me.ok("artifact.delete", { artifact });
  });
});
