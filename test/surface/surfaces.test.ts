import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { serverConfig } from "../../src/settings.ts";
import { teamMount } from "../mount/scene.ts";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";
import { desk, manifest } from "./scene.ts";

const server = useServer();

const readOnly = (binding) => ({ ...binding, permissions: ["read"] });

describe("inspecting", () => {
  it("describes a mount's tables with at most five rows each", async () => {
    const { owner, mount } = await desk(server);
    await owner.ok("agent.table-append", { mount, table: "leads", rows: Array(6).fill({ title: "More" }) });
    const { tables, mount: about } = await owner.ok("mount.inspect", { mount: "scout" });
    assert.deepEqual(about, { id: mount, slug: null, title: "Scout", imprintSlug: "scout" });
    assert.deepEqual(
      tables.map(({ slug, scope, sampleRows }) => `${slug} ${scope} ${sampleRows.length}`),
      ["leads workflow 5", "jobs workflow 0", "patterns memory 0", "journal memory 0"],
    );
  });

  it("previews whole characters of a text artifact, and recommends only what the caller may do", async () => {
    const [owner, reader] = await Promise.all([server.account(), server.account()]);
    const { id } = await owner.ok("artifact.publish", {
      type: "text",
      title: "3 Prices!",
      content: "€".repeat(999),
    });
    const seen = await reader.ok("artifact.inspect", { artifact: id });
    assert.equal(seen.contentPreview, "€".repeat(682));
    assert.deepEqual([seen.editable, seen.recommendedBindingKey], [false, "prices"]);
    const draft = (binding) => ({ title: "T", htmlContent: "<p>", bindings: { prices: binding } });
    await reader.ok("surface.publish", draft(seen.recommendedBinding));
    const greedy = { ...seen.recommendedBinding, permissions: ["read", "update"] };
    await reader.refused("BINDING_DENIED", "surface.publish", draft(greedy));
    const chart = await owner.ok("artifact.publish", { type: "chart", title: "Chart", content: "{}" });
    await owner.refused("INVALID_ARTIFACT_TYPE", "artifact.inspect", { artifact: chart.id });
  });
});

describe("a surface", () => {
  it("is saved without Chromium, and says how to have it validated", async () => {
    const { owner, publish } = await desk(server);
    let saved;
    const events = await server.eventsOf(async () => (saved = await publish()));
    assert.deepEqual(events, ["surface.created", "surface.revised"]);
    assert.equal(saved.validation, null);
    assert.match(saved.validationSkipped, /did not run.*no Chromium on its PATH.*RIPLOG_CHROMIUM/);
    const surface = { surface: saved.publicId };
    const promoted = await owner.ok("surface.promote", surface);
    assert.deepEqual(promoted.warnings, ["Its current revision has not been validated."]);
    assert.deepEqual(await server.eventsOf(() => owner.ok("surface.promote", surface)), []);
    assert.deepEqual(await owner.ok("surface.list", { status: "draft" }), []);
    const [listed] = await owner.ok("surface.list", { status: "published", mountId: "scout" });
    assert.equal(listed.url, `${server.url}/x/${saved.publicId}`);
    assert.equal(listed.currentRevision.htmlContent, undefined);
  });

  it("is refused, with the mistake named, for bindings that are missing or malformed", async () => {
    const { owner, bindings, draftOf } = await desk(server);
    const { leads } = bindings;
    for (const [given, code, message] of [
      [undefined, "BINDINGS_REQUIRED", /at least one/],
      [{ Leads: leads }, "INVALID_FIELD", /bindings.Leads must have a key/],
      [{ a: null }, "INVALID_FIELD", /bindings.a.kind must be/],
      [{ a: { ...leads, permissions: ["drop"] } }, "INVALID_FIELD", /bindings.a.permissions\[0\] must be/],
      [{ a: { ...leads, url: "/v0" } }, "INVALID_FIELD", /bindings.a.url is not a known field/],
      [{ a: { ...leads, table: "constructor" } }, "BINDING_RESOURCE_NOT_FOUND", /binding a names no/],
    ])
      assert.match(
        (await owner.refused(code, "surface.publish", draftOf({ bindings: given }))).message,
        message,
      );
    const htmlContent = "x".repeat(2 * 1024 * 1024 + 1);
    await owner.refused("PAYLOAD_TOO_LARGE", "surface.publish", draftOf({ htmlContent }));
    assert.deepEqual(await owner.ok("surface.list"), []);
  });

  it("keeps each revision, and restores one with its title and bindings while those still hold", async () => {
    const { owner, bindings, notes, publish } = await desk(server);
    const { publicId: surface, revisionId } = await publish();
    const second = { surface, htmlContent: "<p>Two", title: "Second", bindings: { leads: bindings.leads } };
    await owner.ok("surface.update", { ...second, expectedRevision: 1 });
    await owner.refused("REVISION_CONFLICT", "surface.update", { ...second, expectedRevision: 1 });
    await owner.refused("BINDING_DENIED", "surface.read", { surface, key: "notes" });

    await owner.ok("surface.restore", { surface, revisionId });
    const restored = await owner.ok("surface.get", { surface });
    assert.deepEqual([restored.currentRevision.htmlContent, restored.bindings], ["<p>One", bindings]);
    const revisions = await owner.ok("surface.revisions", { surface });
    assert.deepEqual(
      revisions.map(({ revision, title }) => `${revision} ${title}`),
      ["3 Board", "2 Second", "1 Board"],
    );
    await owner.refused("NOT_FOUND", "surface.restore", {
      surface,
      revisionId: (await publish()).revisionId,
    });

    await owner.ok("artifact.delete", { artifact: notes });
    await owner.refused("BINDING_RESOURCE_NOT_FOUND", "surface.restore", { surface, revisionId });
    await owner.refused("BINDING_RESOURCE_NOT_FOUND", "surface.update", { surface, htmlContent: "<p>" });
  });

  it("becomes its mount's only default", async () => {
    const { owner, publish } = await desk(server);
    for (const title of ["A", "B"])
      await owner.ok("surface.set-default", { surface: (await publish({ title })).publicId });
    const all = await owner.ok("surface.list");
    assert.deepEqual(
      all.filter(({ isDefault }) => isDefault).map(({ title }) => title),
      ["B"],
    );
    const { publicId: surface } = await publish({ mountId: undefined });
    await owner.refused("SURFACE_NOT_ON_MOUNT", "surface.set-default", { surface });
  });

  it("is erased with every revision, by itself or with its mount", async () => {
    const { owner, mount, draftOf } = await desk(server);
    for (const [mark, erase] of [
      ["deletedword", (surface) => owner.ok("surface.delete", { surface })],
      ["unmountedword", () => owner.ok("agent.unmount", { mount })],
    ]) {
      const draft = draftOf({ title: mark, description: mark, htmlContent: mark.repeat(30_000) });
      const { publicId: surface } = await owner.ok("surface.publish", draft, { key: mark });
      await owner.ok("surface.update", { surface, htmlContent: mark });
      assert.ok((await server.tracesOf(mark)).some((trace) => trace.includes("blobs")));
      await erase(surface);
      await owner.refused("NOT_FOUND", "surface.get", { surface });
      assert.deepEqual(await server.tracesOf(mark), []);
    }
  });
});

describe("the SDK's operations", () => {
  it("read and write what is bound", async () => {
    const { owner, rows, publish } = await desk(server);
    const { publicId: surface } = await publish();
    const leads = { surface, key: "leads" };
    await owner.ok("surface.patch", { ...leads, row: rows[0].id, data: { score: "9" } });
    await owner.ok("surface.append", { ...leads, rows: [{ title: "Cog", score: 1 }] });
    const found = await owner.ok("surface.rows", {
      ...leads,
      filter: { "score[gte]": "2" },
      sort: "score:desc",
    });
    assert.deepEqual(
      found.rows.map(({ data }) => data),
      [
        { title: "Acme", score: 9 },
        { title: "Bolt", score: 8 },
      ],
    );

    const notes = { surface, key: "notes" };
    await owner.ok("surface.save-version", { ...notes, content: "Second", baseVersion: 1 });
    await owner.refused("REVISION_CONFLICT", "surface.save-version", {
      ...notes,
      content: "Late",
      baseVersion: 1,
    });
    const { content, version } = await owner.ok("surface.read", notes);
    assert.deepEqual([content, version], ["Second", 2]);
  });

  it("refuse whatever the bindings do not allow, though the owner could do it", async () => {
    const { owner, mount, rows, bindings, publish } = await desk(server);
    const [job] = await owner.ok("agent.table-append", { mount, table: "jobs", rows: [{ title: "Job" }] });
    const blind = { ...bindings.leads, permissions: ["update"] };
    const { publicId: surface } = await publish({
      bindings: { leads: readOnly(bindings.leads), notes: readOnly(bindings.notes), blind },
    });
    const data = { status: "won" };
    for (const [name, input] of [
      ["surface.patch", { key: "leads", row: rows[0].id, data }],
      ["surface.append", { key: "leads", rows: [data] }],
      ["surface.save-version", { key: "notes", content: "New" }],
      ["surface.read", { key: "leads" }],
      ...["jobs", "notes", "blind", "constructor"].map((key) => ["surface.rows", { key }]),
    ])
      await owner.refused("BINDING_DENIED", name, { surface, ...input });
    const stray = await owner.call("surface.patch", {
      surface,
      key: "blind",
      row: job.id,
      data: { title: "X" },
    });
    assert.equal(stray.status, 404);
    assert.deepEqual(
      (await owner.ok("surface.patch", { surface, key: "blind", row: rows[0].id, data })).data,
      data,
    );
  });

  it("stop reaching a team's table when the owner leaves the team", async () => {
    const { member, team, mount } = await teamMount(server);
    const [{ recommendedBinding: leads }] = (await member.ok("mount.inspect", { mount })).tables;
    const { publicId: surface } = await member.ok("surface.publish", {
      title: "T",
      htmlContent: "<p>",
      bindings: { leads },
    });
    await member.ok("surface.rows", { surface, key: "leads" });
    await member.ok("team.leave", { team });
    await member.refused("BINDING_RESOURCE_NOT_FOUND", "surface.rows", { surface, key: "leads" });
  });
});

describe("a surface that is promoted to its agent", () => {
  it("reaches new mounts after the next publish, bound to their own tables, context and memory", async () => {
    const { owner, bindings, publish } = await desk(server);
    async function ownOf(mount) {
      const { contextArtifact, layers } = await owner.ok("agent.show-mount", { mount });
      const text = (artifactId) => ({ kind: "artifact", artifactId, permissions: ["read"] });
      return {
        leads: { ...bindings.leads, mountId: (await owner.ok("mount.inspect", { mount })).mount.id },
        context: text(contextArtifact.publicId),
        profile: text(layers.private.memoryArtifacts[0].artifactId),
      };
    }
    async function shippedTo(name) {
      const { id } = await owner.ok("agent.mount", { imprintSlug: "scout", name });
      const listed = await owner.ok("surface.list", { mountId: id });
      return Promise.all(listed.map(({ publicId }) => owner.ok("surface.get", { surface: publicId })));
    }
    const { publicId: surface } = await publish({ title: "Lead Board", bindings: await ownOf("scout") });
    const staged = await owner.ok("surface.promote-to-imprint", { surface, default: true });
    assert.deepEqual([staged.alias, staged.htmlArtifactAlias], ["lead-board", "scout-surface-lead-board"]);
    assert.deepEqual(await shippedTo("early"), []);

    await owner.ok("agent.publish", { manifest });
    await owner.ok("agent.publish", { manifest });
    await owner.ok("surface.update", { surface, htmlContent: "<p>Two" });
    await owner.ok("surface.promote-to-imprint", { surface });
    const [{ title, status, isDefault, currentRevision, bindings: bound }, ...others] =
      await shippedTo("next");
    assert.deepEqual(
      [title, status, isDefault, currentRevision.htmlContent, others],
      ["Lead Board", "published", true, "<p>One", []],
    );
    assert.deepEqual(bound, await ownOf("scout:next"));

    await owner.ok("agent.publish", { manifest });
    assert.deepEqual(
      (await shippedTo("last")).map((each) => each.currentRevision.htmlContent),
      ["<p>Two"],
    );
    await owner.ok("agent.publish", { manifest: { ...manifest, surfaces: [] } });
    assert.deepEqual(await shippedTo("bare"), []);
  });

  it("may bind only what the manifest declares, and is erased with the agent", async () => {
    const { owner, bindings, publish } = await desk(server);
    await owner.refused("BINDING_NOT_DECLARED", "surface.promote-to-imprint", {
      surface: (await publish()).publicId,
    });
    const { publicId: surface } = await publish({
      htmlContent: "templateword",
      bindings: { leads: bindings.leads },
    });
    const { htmlArtifactAlias } = await owner.ok("surface.promote-to-imprint", { surface });
    for (const stray of [bindings.notes, { kind: "mount_table", table: "other", permissions: ["read"] }]) {
      const surfaces = [{ alias: "mine", htmlArtifactAlias, bindings: { stray } }];
      await owner.refused("INVALID_MANIFEST", "agent.publish", { manifest: { ...manifest, surfaces } });
    }
    await owner.ok("agent.delete", { agent: "scout" });
    assert.deepEqual(await server.tracesOf("templateword"), []);
    assert.deepEqual(await server.sql("select from surface_templates"), []);
  });
});

describe("what browsers load", () => {
  it("is a sandboxed page, behind a ticket that lasts a minute", async () => {
    const { owner, publish } = await desk(server);
    const { publicId: surface } = await publish({ title: '"><script>' });
    const { framePath } = await owner.ok("surface.open", { surface });
    const get = (path) => server.anonymous.http("GET", path);
    assert.doesNotMatch(`${(await get(framePath)).bytes}`, /<script/);
    const pagePath = framePath.replace("frame", "page");
    const { headers, bytes } = await get(pagePath);
    assert.match(
      headers.get("content-security-policy"),
      /^default-src 'none'; sandbox allow-scripts allow-forms;/,
    );
    assert.ok(`${bytes}`.endsWith("<p>One"));
    for (const path of [`${framePath};sandbox`, `/surface/page/${surface}`])
      assert.equal((await get(path)).status, 404);
    await server.advanceClock(61_000);
    assert.equal((await get(pagePath)).status, 404);
    assert.match(`${(await get("/for-ai/surfaces.md")).bytes}`, /^# Writing a surface/);
  });

  it("can come from a CDN only if that is named exactly", () => {
    const cdnsOf = (text) => serverConfig({}, { RIPLOG_SURFACE_CDNS: text }).settings.surfaces.cdns;
    assert.deepEqual(cdnsOf("cdn.example, http://a.example:81/"), [
      "https://cdn.example",
      "http://a.example:81",
    ]);
    for (const text of ["*", "a.example;sandbox", "a.example/path"])
      assert.throws(() => cdnsOf(text), /RIPLOG_SURFACE_CDNS/);
  });
});

it("the CLI publishes, lists and deletes a surface", async () => {
  const { owner, bindings } = await desk(server);
  const { home, rip, ok, refused } = user(server);
  const as = { env: { TOKENRIP_API_KEY: owner.apiKey } };
  writeFileSync(join(home, "bindings.json"), JSON.stringify(bindings));
  const { draftUrl } = await ok("surface publish - --title Board --bindings bindings.json", {
    ...as,
    input: "<p>",
  });
  assert.equal((await ok("surface list", as)).items[0].url, draftUrl);
  const { stdout } = await rip(["surface", "get", draftUrl], {
    env: { ...as.env, TOKENRIP_OUTPUT: "human" },
  });
  assert.match(stdout, /leads +table leads +read, update, append/);
  await refused("CONFIRMATION_REQUIRED", ["surface", "delete", draftUrl], as);
  await ok(["surface", "delete", draftUrl, "--yes"], as);
  assert.deepEqual(await owner.ok("surface.list"), []);
});

it("undoing a run restores a surface's earlier revision, status and default", async () => {
  const { owner, publish } = await desk(server);
  const [first, second] = [{ surface: (await publish()).publicId }, { surface: (await publish()).publicId }];
  await owner.ok("surface.set-default", first);
  const { run_id: run } = await owner.ok("run.start", {});
  await owner.ok("surface.update", { ...second, title: "Worse", htmlContent: "<p>Two" }, { run });
  await owner.ok("surface.promote", second, { run });
  await owner.ok("surface.set-default", second, { run });
  await owner.ok("run.end", { run });
  await owner.ok("undo", { run, reason: "A mistake" });
  const { title, revision, currentRevision, status, isDefault } = await owner.ok("surface.get", second);
  assert.deepEqual(
    [title, revision, currentRevision.htmlContent, status, isDefault],
    ["Board", 3, "<p>One", "draft", false],
  );
  assert.equal((await owner.ok("surface.get", first)).isDefault, true);
});
