import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";
import { manifest, publisher, teamMount } from "./scene.ts";

const server = useServer();

async function mounted(fields = {}) {
  const owner = await publisher(server);
  const made = await owner.ok("agent.mount", { imprintSlug: "scout", ...fields });
  return { owner, mount: made.id, made };
}

describe("mounts", () => {
  it("gives each name one mount for an account and one for a team, and finds them by name", async () => {
    const { owner, maker, member, team, mount } = await teamMount(server);
    const idOf = async (who, name) => (await who.ok("agent.show-mount", { mount: name })).mount.id;
    await member.refused("MOUNT_NAME_TAKEN", "agent.mount", { imprintSlug: "scout", teamSlug: team });
    const own = await maker.ok("agent.mount", { imprintSlug: "scout" });
    assert.equal(await idOf(maker, "scout"), own.id);
    assert.equal(await idOf(maker, `_${team}/scout`), mount);
    assert.equal(await idOf(member, "scout"), mount);

    await member.ok("agent.mount-rename", { mount, name: "east" });
    const west = await member.ok("agent.mount", { imprintSlug: "scout", teamSlug: team, name: "west" });
    await member.refused("MOUNT_NAME_TAKEN", "agent.mount-rename", { mount: west.id, name: "east" });
    assert.equal(await idOf(owner, "scout:east"), mount);

    await owner.ok("team.create", { slug: `${team}-2` });
    await owner.ok("agent.mount", { imprintSlug: "scout", teamSlug: `${team}-2`, name: "east" });
    await owner.refused("AMBIGUOUS_MOUNT", "agent.show-mount", { mount: "scout:east" });
    await maker.refused("TEAM_NOT_FOUND", "agent.mount", { imprintSlug: "scout", teamSlug: `${team}-2` });
  });

  it("lists by what the agent says of itself, a page at a time, and shows drift", async () => {
    const { owner, mount } = await mounted({ name: "Spring" });
    const second = await owner.ok("agent.mount", { imprintSlug: "scout" });
    const ids = async (input) => (await owner.ok("agent.mounts", input)).map(({ id }) => id);
    assert.deepEqual(await ids({ query: "FREELANCE spring" }), [mount]);
    assert.deepEqual(await ids({ query: "%" }), []);
    assert.deepEqual(await ids({ after: mount }), [second.id]);
    assert.equal(second.drifted, false);
    await owner.ok("agent.publish", { manifest });
    assert.equal((await owner.ok("agent.mounts"))[0].drifted, true);
  });

  it("lets members edit a team's context, and takes it from whoever leaves, its maker too", async () => {
    const { maker, member, team, mount, context: artifact } = await teamMount(server, { contextMd: "One" });
    await member.ok("artifact.update", { artifact, type: "markdown", content: "Two" });
    await member.ok("artifact.comment", { artifact, body: "Changed it." });
    assert.equal((await maker.ok("agent.mount-context", { mount })).content, "Two");
    await maker.refused("FORBIDDEN", "artifact.patch", { artifact, visibility: "public" });
    await maker.ok("team.leave", { team });
    await maker.refused("NOT_FOUND", "artifact.get", { artifact });
    await maker.refused("NOT_FOUND", "agent.mount-context", { mount });
    assert.deepEqual(await maker.ok("agent.mounts"), []);
  });

  it("keeps its folder locked and its context in place", async () => {
    const { owner, made } = await mounted();
    const artifact = made.contextArtifactPublicId;
    const folder = `mount.scout.${made.shortId}`;
    await owner.refused("FOLDER_LOCKED", "folder.delete", { folder });
    await owner.refused("FOLDER_LOCKED", "artifact.patch", { artifact, folderId: null });
    await owner.refused("FOLDER_LOCKED", "artifact.patch", { artifact: "soul", folderId: folder });
    await owner.refused("ARTIFACT_IN_USE", "artifact.delete", { artifact });
  });

  it("erases all that a mount holds, and ends its sessions", async () => {
    const { maker, member, mount } = await teamMount(server, { contextMd: "zebracontext" });
    await member.ok("agent.mount-config", { mount, imprintConfig: { tone: "zebraconfig" } });
    await member.ok("agent.table-append", { mount, table: "leads", rows: [{ title: "zebralead" }] });
    const { sessionToken: token } = await member.ok("agent.load", { agent: "scout", mount });
    await member.ok("agent.record", { token, table: "journal", payload: { note: "zebranote" } });
    await member.ok("agent.record", { token, payload: { note: "shared stays" } });
    const earlier = await member.ok("agent.load", { agent: "scout", mount });
    assert.deepEqual(earlier.imprintConfig, { tone: "zebraconfig" });
    for (const key of ["first", "repeat"])
      await member.ok("agent.end", { token: earlier.sessionToken, summary: "zebrasummary" }, { key });
    assert.notDeepEqual(await server.tracesOf("zebra"), []);

    await member.refused("FORBIDDEN", "agent.unmount", { mount });
    const events = await server.eventsOf(() => maker.ok("agent.unmount", { mount }));
    assert.equal(events.filter((type) => type === "run.ended").length, 1);
    assert.deepEqual(await server.tracesOf("zebra"), []);
    assert.notDeepEqual(await server.tracesOf("shared stays"), []);
    assert.deepEqual(await server.sql(`select from folders where slug like '%${mount.slice(-12)}'`), []);
    await member.refused("SESSION_ENDED", "agent.record", { token, payload: {} });
    await member.refused("NOT_FOUND", "agent.show-mount", { mount });
  });

  it("leaves session outputs with their authors only when asked to", async () => {
    for (const keepOutputs of [true, false]) {
      const { maker, member, mount } = await teamMount(server);
      const { sessionToken: token } = await member.ok("agent.load", { agent: "scout", mount });
      await member.ok("agent.end", { token, sessionOutput: { title: "Report", content: "Found three." } });
      const keys = async (who) =>
        (await who.ok("agent.mount-artifacts", { mount })).map((each) => each.logicalKey);
      const declared = ["context", "leads", "jobs", "patterns", "minutes", "journal"];
      assert.deepEqual([await keys(maker), await keys(member)], [declared, [...declared, "Report"]]);
      await maker.ok("agent.unmount", { mount, keepOutputs });
      const left = await server.sql(
        `select title, folder_id, attached_to from artifacts where owner_id = '${member.id}'`,
      );
      assert.deepEqual(left, keepOutputs ? [{ title: "Report", folder_id: null, attached_to: null }] : []);
    }
  });

  it("holds its team until it is unmounted", async () => {
    const owner = await publisher(server);
    const { slug: team } = await owner.ok("team.create", { slug: "held" });
    const { id: mount } = await owner.ok("agent.mount", { imprintSlug: "scout", teamSlug: team });
    await owner.refused("TEAM_HAS_MOUNTS", "team.delete", { team });
    await owner.refused("TEAM_HAS_MOUNTS", "team.leave", { team });
    await owner.ok("agent.unmount", { mount });
    await owner.ok("team.delete", { team });
  });
});

describe("a mount's tables", () => {
  const titles = (rows) => rows.map((row) => row.data.title);

  async function withLeads() {
    const { owner, mount, made } = await mounted();
    const rows = await owner.ok("agent.table-append", {
      mount,
      table: "leads",
      rows: [
        { title: "Smith, Jones: law", score: 9, status: "new" },
        { title: "Smith", score: 80, status: "new" },
        { title: "Unscored", status: "old" },
      ],
    });
    const get = (path) => owner.http("GET", `/v0/operator/mounts/${mount}/${path}`);
    return { owner, mount, made, rows, get };
  }

  it("starts a filter only at a known column, sorts by type, and puts the cursor beside the rows", async () => {
    const { get, rows } = await withLeads();
    const filter = encodeURIComponent("title:Smith, Jones: law,status:new");
    assert.deepEqual(titles((await get(`tables/leads/rows?filter=${filter}`)).data), ["Smith, Jones: law"]);
    const first = await get("tables/leads/rows?sort=score:desc&limit=2");
    assert.deepEqual([titles(first.data), first.nextCursor], [["Smith", "Smith, Jones: law"], rows[0].id]);
    const rest = await get(`tables/leads/rows?sort=score:desc&after=${first.nextCursor}`);
    assert.deepEqual([titles(rest.data), rest.nextCursor], [["Unscored"], null]);
    assert.equal((await get("tables/leads/rows/latest")).data.id, rows[2].id);
    for (const [path, error] of [
      ["tables/leads/rows?filter=stage:new", "UNKNOWN_COLUMN"],
      ["tables/leads/rows?filter=new", "INVALID_FIELD"],
      ["tables/leads/rows?filter=status:new,status:old", "INVALID_FIELD"],
      ["tables/leads/rows?sort=score:sideways", "UNKNOWN_COLUMN"],
      ["tables/constructor/rows", "MOUNT_TABLE_NOT_FOUND"],
      ["tables/jobs/rows/latest", "NO_ROWS"],
    ])
      assert.equal((await get(path)).error, error, path);
  });

  it("interleaves the tables of a tag, with the limit on each", async () => {
    const { owner, mount, get } = await withLeads();
    await owner.ok("agent.table-append", { mount, table: "jobs", rows: [{ title: "Job", score: 10 }] });
    const found = async (query) => (await get(`tables-by-tag/bid/rows?${query}`)).data;
    assert.deepEqual(titles(await found("sort=score:desc")), [
      "Smith",
      "Job",
      "Smith, Jones: law",
      "Unscored",
    ]);
    assert.deepEqual(
      (await found("sort=score:desc&limit=1")).map((row) => row.tableSlug),
      ["leads", "jobs"],
    );
    assert.deepEqual(titles(await found("filter=status:old")), ["Unscored"]);
    assert.deepEqual((await get("tables-by-tag/other/rows")).data, []);
  });

  it("reads patched text as its column's type", async () => {
    const { owner, mount, rows } = await withLeads();
    const at = { mount, table: "leads", row: rows[0].id };
    const { data } = await owner.ok("agent.table-patch", {
      ...at,
      data: { score: "7.5", seen: "true", status: "12" },
    });
    assert.deepEqual(data, { title: "Smith, Jones: law", score: 7.5, seen: true, status: "12" });
    assert.equal((await owner.ok("agent.table-patch", { ...at, data: { score: "" } })).data.score, null);
    await owner.refused("INVALID_VALUE", "agent.table-patch", { ...at, data: { score: "high" } });
    await owner.refused("UNKNOWN_COLUMN", "agent.table-patch", { ...at, data: { stage: "x" } });
    await owner.refused("REVISION_CONFLICT", "agent.table-patch", {
      ...at,
      data: { score: "1" },
      expectedRevision: 1,
    });
  });

  it("takes no workflow rows through the artifact route", async () => {
    const { owner, made } = await withLeads();
    const artifact = `scout-leads-${made.shortId}`;
    await owner.refused("WORKFLOW_TABLE_READONLY", "table.append", { artifact, rows: [{ title: "x" }] });
  });

  it("makes a table that the agent has gained when it is first written to", async () => {
    const { owner, mount } = await mounted();
    const workflowTables = [{ slug: "flags", schema: [{ name: "title", type: "text" }] }];
    await owner.ok("agent.publish", { manifest: { ...manifest, workflowTables } });
    await owner.ok("agent.table-append", { mount, table: "flags", rows: [{ title: "Late" }] });
    assert.deepEqual(titles(await owner.ok("agent.table-rows", { mount, table: "flags" })), ["Late"]);
  });

  it("gives each member of a team their own private table", async () => {
    const { maker, member, mount } = await teamMount(server);
    await member.ok("agent.load", { agent: "scout", mount });
    const at = { mount, table: "journal" };
    const [row] = await maker.ok("agent.table-append", { ...at, rows: [{ note: "Mine" }] });
    assert.deepEqual(await member.ok("agent.table-rows", at), []);
    await member.refused("NOT_FOUND", "agent.table-patch", { ...at, row: row.id, data: { note: "Yours" } });
  });

  it("lets a team read the shared memory of a member's agent, but not edit it", async () => {
    const { maker, member, team } = await teamMount(server);
    await maker.ok("artifact.publish", { type: "markdown", title: "Own", content: "Look.", alias: "own" });
    const brain = { artifacts: [{ alias: "own", role: "soul" }] };
    await maker.ok("agent.publish", { manifest: { ...manifest, slug: "own", brain } });
    const { id: mount } = await maker.ok("agent.mount", { imprintSlug: "own", teamSlug: team });
    const at = { mount, table: "patterns" };
    const [row] = await maker.ok("agent.table-append", { ...at, rows: [{ note: "Mine" }] });
    const author = { agent_id: maker.id, alias: maker.alias, is_person: false };
    assert.deepEqual(await member.ok("agent.table-rows", at), [{ ...row, author, untrusted: true }]);
    await member.refused("FORBIDDEN", "agent.table-patch", { ...at, row: row.id, data: { note: "Yours" } });
    await member.refused("FORBIDDEN", "agent.table-append", { ...at, rows: [{ note: "Yours" }] });
  });
});

describe("the mount commands", () => {
  it("edit the context, and keep text that lost a race", async () => {
    const { owner, mount } = await mounted({ contextMd: "Old\n" });
    const me = user(server);
    const env = (EDITOR = "") => ({ env: { TOKENRIP_API_KEY: owner.apiKey, EDITOR } });
    const context = ["agent", "mount-context", mount];
    assert.equal((await me.ok([...context, "--edit"], env("sed -i s/Old/New/"))).updatedVersion, 2);
    assert.equal((await me.rip(context, env())).stdout, "New\n");

    writeFileSync(join(me.home, "theirs.md"), "Theirs");
    const racing = `rip agent mount-context ${mount} --from-file theirs.md >&2; echo Mine >`;
    const { stderr } = await me.refused("REVISION_CONFLICT", [...context, "--edit"], env(racing));
    assert.equal((await me.run("cat", [/kept in (\S+)/.exec(stderr)[1]])).stdout, "Mine\n");

    for (const [code, words, editor] of [
      ["EDITOR_REQUIRED", "mount-context scout --edit"],
      ["EDITOR_FAILED", "mount-context scout --edit", "false"],
      ["INVALID_MOUNT_CONTEXT", "mount-context scout --edit --from-file theirs.md"],
      ["REVISION_CONFLICT", "mount-context scout --from-file theirs.md --expected-revision 1"],
      ["INVALID_IMPRINT_CONFIG", "mount-config scout --imprint-config []"],
      ["INVALID_SET", "table patch scout leads 1 --set score"],
      ["NO_FIELDS", "table patch scout leads 1"],
      ["INVALID_ROWS", "table append scout leads --rows {}"],
    ])
      await me.refused(code, `agent ${words}`, env(editor));
  });
});
