import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { admit } from "../access/cast.ts";
import { useServer } from "../support/server.ts";
import { manifestOf } from "./manifest.ts";

const DAY = 86_400_000;
const slugs = (notes) => notes.map(({ slug }) => slug);

describe("workspaces", () => {
  const server = useServer();

  async function scene(fields = {}) {
    const [owner, other] = [await server.account(), await server.account()];
    const { id: workspace } = await owner.ok("workspace.create", { slug: "research", ...fields });
    return {
      owner,
      other,
      workspace,
      give: (role) => owner.ok("workspace.member.add", { workspace, account: other.alias, role }),
      write: async (title, more) =>
        (await owner.ok("workspace.note.create", { workspace, title, ...more })).slug,
    };
  }

  const publish = async (by, content, fields) =>
    (
      await by.ok("artifact.publish", {
        type: "markdown",
        title: "Report",
        content,
        visibility: "private",
        ...fields,
      })
    ).id;

  async function teamOf(owner, member) {
    const { slug } = await owner.ok("team.create", { slug: `team-${owner.alias}` });
    await admit(owner, slug, member);
    return slug;
  }

  it("resolves a slug among one's own, then one's teams', then one's memberships", async () => {
    const { owner, other, workspace, give } = await scene();
    const found = async () => (await other.ok("workspace.show", { workspace: "research" })).id;
    await owner.refused("WORKSPACE_SLUG_TAKEN", "workspace.create", { slug: "research" });
    await other.refused("WORKSPACE_NOT_FOUND", "workspace.show", { workspace });
    assert.equal((await give()).role, "editor");
    assert.equal(await found(), workspace);
    const third = await scene();
    await third.owner.ok("workspace.member.add", { workspace: "research", account: other.id });
    await other.refused("AMBIGUOUS_WORKSPACE_SLUG", "workspace.show", { workspace: "research" });
    const ofTeam = await owner.ok("workspace.create", { slug: "research", team: await teamOf(owner, other) });
    assert.equal(await found(), ofTeam.id);
    const own = await other.ok("workspace.create", { slug: "research" });
    assert.equal(await found(), own.id);
    assert.equal((await other.ok("workspace.list", {})).length, 4);
  });

  it("keeps members to their roles, and an archived workspace read-only", async () => {
    const { owner, other, workspace, give } = await scene();
    await give("editor");
    await other.ok("workspace.capture", { workspace, text: "Mine" });
    await other.refused("FORBIDDEN", "workspace.member.add", { workspace, account: other.id, role: "admin" });
    await other.refused("FORBIDDEN", "workspace.delete", { workspace });
    await give("admin");
    await other.refused("INVALID_FIELD", "workspace.member.remove", { workspace, account: owner.id });
    await other.ok("workspace.archive", { workspace });
    await owner.refused("WORKSPACE_ARCHIVED", "workspace.capture", { workspace, text: "Late" });
    assert.deepEqual(await owner.ok("workspace.list", {}), []);
    await owner.ok("workspace.unarchive", { workspace });
    await other.ok("workspace.member.remove", { workspace, account: other.id });
    assert.deepEqual(await owner.ok("workspace.member.list", { workspace }), [
      { accountId: owner.id, alias: owner.alias, role: "admin" },
    ]);
  });

  it("takes a team's workspace from whoever leaves, and passes it to the owner of a deleted team", async () => {
    const { owner, other } = await scene();
    const team = await teamOf(owner, other);
    const { id: workspace } = await other.ok("workspace.create", { slug: "research", team });
    await other.ok("team.leave", { team });
    await other.refused("WORKSPACE_NOT_FOUND", "workspace.show", { workspace });
    await owner.ok("team.delete", { team });
    const { ownerAgentId, slug } = await owner.ok("workspace.show", { workspace });
    assert.deepEqual([ownerAgentId, slug], [owner.id, `research.${workspace.slice(-12)}`]);
  });

  it("opens an item to members while its owner is one, and lets editors change only an owned one", async () => {
    const { owner, other, workspace, give } = await scene();
    const artifact = await publish(other, "Quokka numbers");
    const change = { artifact, type: "markdown", content: "More quokka numbers" };
    const hits = async () => JSON.stringify(await owner.ok("search", { q: "quokka" })).includes(artifact);
    await give("editor");
    await owner.refused("NOT_FOUND", "workspace.item.add", { workspace, item: artifact });
    await other.ok("workspace.item.add", { workspace, item: artifact });
    assert.equal((await owner.http("GET", `/v0/artifacts/${artifact}`)).status, 200);
    assert.ok(await hits());
    await owner.refused("FORBIDDEN", "artifact.update", change);
    await owner.refused("FORBIDDEN", "workspace.item.add", { workspace, item: artifact, ownership: "owned" });
    await other.ok("workspace.item.add", { workspace, item: artifact, ownership: "owned" });
    await owner.ok("artifact.update", change);

    const elsewhere = {
      workspace: (await other.ok("workspace.create", { slug: "own" })).id,
      item: artifact,
      ownership: "owned",
    };
    await other.refused("ALREADY_OWNED", "workspace.item.add", elsewhere);
    await owner.ok("workspace.member.remove", { workspace, account: other.id });
    assert.equal((await owner.http("GET", `/v0/artifacts/${artifact}`)).status, 404);
    assert.ok(!(await hits()));
    assert.deepEqual(await owner.ok("workspace.item.list", { workspace }), []);
    await other.ok("workspace.item.add", elsewhere);
    await give("editor");
    assert.deepEqual(await owner.ok("workspace.item.list", { workspace }), []);
  });

  it("erases notes and owned items with the workspace, and spares the rest", async () => {
    const { owner, other, workspace, give, write } = await scene({ description: "doomed purpose" });
    await give("editor");
    const [owned, linked, departed] = [
      await publish(owner, "doomed text"),
      await publish(owner, "Kept"),
      await publish(other, "Kept"),
    ];
    await owner.ok("workspace.item.add", { workspace, item: owned, ownership: "owned" });
    await owner.ok("workspace.item.add", { workspace, item: linked });
    await other.ok("workspace.item.add", { workspace, item: departed, ownership: "owned" });
    await other.ok("workspace.member.remove", { workspace, account: other.id });
    const link = {
      workspace,
      note: await write("Doomed one"),
      to: await write("Two", { body: "doomed" }),
      relation: "doomed",
    };
    await owner.ok("workspace.link.add", link, { key: "link-once" });
    await owner.ok("workspace.delete", { workspace });
    assert.deepEqual(await server.tracesOf("doomed"), []);
    assert.equal((await owner.http("GET", `/v0/artifacts/${linked}`)).status, 200);
    assert.equal((await other.http("GET", `/v0/artifacts/${departed}`)).status, 200);
  });

  it("erases a note with its slug and its links", async () => {
    const { owner, workspace, write } = await scene();
    const [note, kept] = [await write("Regretted"), await write("Kept")];
    await owner.ok(
      "workspace.note.update",
      { workspace, note, body: "regretted again" },
      { key: "edit-once" },
    );
    await owner.ok("workspace.link.add", { workspace, note, to: kept, relation: "regretted" });
    await owner.ok("workspace.link.add", { workspace, note: kept, to: note });
    await owner.ok("workspace.note.delete", { workspace, note });
    await owner.refused("NOTE_NOT_FOUND", "workspace.note.get", { workspace, note });
    assert.deepEqual(await server.tracesOf("regretted"), []);
    const { linkCount, backlinkCount } = await owner.ok("workspace.note.get", { workspace, note: kept });
    assert.deepEqual([linkCount, backlinkCount], [0, 0]);
  });

  it("names notes by date and title, in any script, and numbers those that collide", async () => {
    const { owner, workspace, write } = await scene();
    const made = await Promise.all(
      ["Café plans!", "café  plans", "Cafe/plans", "会議 メモ", "🎉"].map((title) => write(title)),
    );
    assert.deepEqual(made.map((slug) => slug.replace(/^\d{4}-\d\d-\d\d-/, "")).sort(), [
      "cafe-plans",
      "cafe-plans-2",
      "cafe-plans-3",
      "note",
      "会議-メモ",
    ]);
    assert.equal((await owner.ok("workspace.note.get", { workspace, note: made[3] })).title, "会議 メモ");
    assert.equal(
      (await owner.ok("workspace.capture", { workspace, text: "\n# Heading\r\nRest" })).title,
      "Heading",
    );
    await owner.refused("INVALID_FIELD", "workspace.capture", { workspace, text: " \n" });
    await owner.refused("INVALID_FIELD", "workspace.note.create", { workspace });
    const first = await owner.ok("workspace.note.list", { workspace, limit: 4 });
    const rest = await owner.ok("workspace.note.list", { workspace, cursor: first[3].nextCursor });
    assert.deepEqual([rest.length, new Set(slugs([...first, ...rest])).size], [2, 6]);
  });

  it("searches notes as `search` reads a query, and leaves archived ones out", async () => {
    const { owner, workspace, write } = await scene();
    const [annual, monthly] = [
      await write("Annual plans", { body: "They churn less." }),
      await write("Monthly", { body: "Churning 会議室" }),
    ];
    const found = async (q, more) =>
      slugs(await owner.ok("workspace.note.list", { workspace, q, ...more })).sort();
    assert.deepEqual(await found("churn"), [annual, monthly]);
    assert.deepEqual(await found('churn -"annual plan"'), [monthly]);
    assert.deepEqual(await found("議室"), [monthly]);
    assert.deepEqual(await found("&|!"), []);
    await owner.ok("workspace.note.archive", { workspace, note: monthly });
    assert.deepEqual(await found("churn"), [annual]);
    assert.deepEqual(await found(undefined, { archived: true }), [monthly]);
  });

  it("promotes a note one step when it has the backlinks, and lists what wants attention", async () => {
    const { owner, workspace, write } = await scene({
      maturityStates: ["seed", "tree"],
      promotionRule: "min-backlinks-1",
    });
    const [note, from] = [await write("Idea"), await write("Evidence")];
    const { slug: captured } = await owner.ok("workspace.capture", { workspace, text: "Later" });
    const work = async () => Object.values(await owner.ok("workspace.worklist", { workspace })).map(slugs);
    await owner.refused("INVALID_MATURITY", "workspace.note.update", { workspace, note, maturity: "forest" });
    await owner.refused("PROMOTION_BLOCKED", "workspace.note.promote", { workspace, note });
    await owner.refused("INVALID_FIELD", "workspace.link.add", { workspace, note, to: note });
    for (const relation of [undefined, undefined, "supports"])
      await owner.ok("workspace.link.add", { workspace, note: from, to: note, relation });
    assert.deepEqual(await owner.ok("workspace.link.list", { workspace, note }), {
      outgoing: [],
      incoming: [{ slug: from, title: "Evidence", relation: "supports" }],
    });
    assert.deepEqual(await work(), [[], [from, captured], [note], []]);
    const { maturity, backlinkCount } = await owner.ok("workspace.note.promote", { workspace, note });
    assert.deepEqual([maturity, backlinkCount], ["tree", 1]);
    await owner.refused("PROMOTION_BLOCKED", "workspace.note.promote", { workspace, note });
    await server.advanceClock(31 * DAY);
    assert.deepEqual(await work(), [[captured], [from, captured], [], [note]]);
  });

  it("puts an artifact in at most 50 workspaces", async () => {
    const { owner, workspace } = await scene();
    const item = await publish(owner, "Popular");
    const fill = async (_, at) =>
      owner.ok("workspace.item.add", {
        workspace: (await owner.ok("workspace.create", { slug: `w${at}` })).id,
        item,
      });
    await Promise.all(Array.from({ length: 50 }, fill));
    await owner.refused("WORKSPACE_LIMIT_REACHED", "workspace.item.add", { workspace, item });
  });

  async function withAgent(account, declared) {
    await publish(account, "Take notes.", { alias: "researcher" });
    await account.ok("agent.publish", { manifest: manifestOf("researcher", declared) });
    return "researcher";
  }

  const workspaceBindings = [
    { name: "input", access: "read" },
    { name: "output", access: "read-write" },
  ];

  it("binds a slot for whoever has its role, and holds a session to a read slot", async () => {
    const { owner, other, workspace, give, write } = await scene();
    const agent = await withAgent(other, { workspaceBindings });
    const note = await write("Finding");
    await other.refused("WORKSPACE_NOT_FOUND", "agent.mount", {
      imprintSlug: agent,
      workspaceBindings: { input: workspace },
    });
    await give("viewer");
    const { id: mount } = await other.ok("agent.mount", {
      imprintSlug: agent,
      workspaceBindings: { input: workspace },
    });
    await other.refused("FORBIDDEN", "agent.mount-workspace", { mount, slot: "output", workspace });
    await other.refused("WORKSPACE_SLOT_NOT_FOUND", "agent.mount-workspace", {
      mount,
      slot: "constructor",
      workspace,
    });
    const reasons = async () =>
      (await other.ok("agent.load", { agent })).unboundWorkspaceBindings.map(({ reason }) => reason);
    assert.deepEqual(await reasons(), ["not-bound"]);

    await give("editor");
    const {
      run_id: run,
      workspaceBindings: [bound],
    } = await other.ok("agent.load", { agent });
    assert.deepEqual([bound.name, slugs(bound.workspace.index)], ["input", [note]]);
    await other.refused(
      "WORKSPACE_BINDING_READ_ONLY",
      "workspace.capture",
      { workspace, text: "No" },
      { run },
    );
    await other.refused("WORKSPACE_BINDING_READ_ONLY", "workspace.note.delete", { workspace, note }, { run });
    assert.equal((await other.ok("workspace.capture", { workspace, text: "By role" })).sourceMountId, null);
    await other.ok("agent.mount-workspace", { mount, slot: "output", workspace });
    const made = await other.ok("workspace.capture", { workspace, text: "Yes" }, { run });
    assert.deepEqual([made.sourceImprintSlug, made.sourceMountId], [agent, mount]);

    await owner.ok("workspace.archive", { workspace });
    assert.deepEqual(await reasons(), ["workspace-archived"]);
    await owner.ok("workspace.member.remove", { workspace, account: other.id });
    assert.deepEqual(await reasons(), ["no-access", "no-access"]);
    await owner.ok("workspace.delete", { workspace });
    await other.ok("agent.unbind-workspace", { mount, slot: "input" });
    assert.deepEqual(await reasons(), ["not-bound", "workspace-deleted"]);
  });

  it("gives a mount a workspace of its own on the first load, which goes with the mount", async () => {
    const owner = await server.account();
    const agent = await withAgent(owner, { workspace: { maturityStates: ["seed"] } });
    const {
      mount,
      workspace: { id: workspace },
    } = await owner.ok("agent.load", { agent });
    await owner.ok("workspace.note.create", { workspace, title: "Fleeting", body: "x".repeat(5000) });
    const { slug: note } = await owner.ok("workspace.capture", { workspace, text: "Old" });
    await owner.ok("workspace.note.archive", { workspace, note });
    await owner.ok("agent.publish", {
      manifest: manifestOf(agent, { workspace: { maturityStates: ["seed", "tree"] } }),
    });
    const { id, maturityStates, index, workingSet } = (await owner.ok("agent.load", { agent })).workspace;
    assert.deepEqual([id, maturityStates, index.length], [workspace, ["seed", "tree"], 1]);
    assert.deepEqual(
      workingSet.map(({ body, truncated }) => [body.length, truncated]),
      [[4000, true]],
    );
    await owner.ok("agent.unmount", { mount: mount.id });
    await owner.refused("WORKSPACE_NOT_FOUND", "workspace.show", { workspace });
    assert.deepEqual(await server.tracesOf("fleeting"), []);
  });
});
