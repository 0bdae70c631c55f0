import assert from "node:assert/strict";
import { it } from "node:test";
import { catalog } from "../../src/catalog.ts";
import { DAILY, toolNameOf } from "../../src/mcp/names.ts";
import { TOOLSETS } from "../../src/mcp/selection.ts";
import { publisher } from "../mount/scene.ts";
import { overHttp } from "./client.ts";

const namesOf = (tools) => tools.map(({ name }) => name).sort();

/** Which tools there are. */
export function toolLists(server) {
  const listAt = async (path) => (await overHttp(server, await server.account(), path)).tools();

  it("lists at most 40 tools in 32 KB by default, under Tokenrip's names", async () => {
    const tools = await listAt("/mcp");
    assert.deepEqual(namesOf(tools), DAILY.map(toolNameOf).sort());
    assert.ok(tools.length <= 40, `${tools.length} tools`);
    assert.ok(JSON.stringify(tools).length <= 32_000, `${JSON.stringify(tools).length} bytes`);
    for (const name of ["load", "record", "rewrite_artifact", "tool_execute", "tool_submit", "session_end"])
      assert.ok(namesOf(tools).includes(`agent_${name}`), name);
  });

  it("has one tool for each operation that an agent may call, in a form that every client takes", async () => {
    const tools = await listAt("/mcp?toolsets=all");
    const signsIn = ({ kind, access }) => kind === "write" && access === "anyone";
    const reserved = ({ kind, access }) => kind === "maintenance" || /operator|admin|store/.test(access);
    const callable = catalog.filter((each) => !signsIn(each) && !reserved(each) && each.name !== "watch");
    assert.deepEqual(namesOf(tools), callable.map(({ name }) => toolNameOf(name)).sort());
    assert.equal(new Set(namesOf(tools)).size, callable.length);

    for (const { name, description, inputSchema, annotations } of tools) {
      assert.match(name, /^[a-z0-9_]{1,40}$/);
      assert.ok(description && inputSchema.type === "object" && !inputSchema.anyOf, name);
      assert.equal(Object.keys(annotations).length, 4);
      assert.equal("idempotency_key" in inputSchema.properties, !annotations.readOnlyHint, name);
    }
    const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]));
    assert.deepEqual([hints.artifact_delete.destructiveHint, hints.msg_send.destructiveHint], [true, false]);
    const areas = TOOLSETS.filter((name) => !["all", "default"].includes(name));
    assert.deepEqual(namesOf(await listAt(`/mcp?toolsets=${areas}`)), namesOf(tools));
  });

  it("takes Tokenrip's names for a mount and its tables, and exactly one way to name what to load", async () => {
    const owner = await publisher(server);
    const mcp = await overHttp(server, owner, "/mcp?toolsets=all");
    const listed = Object.fromEntries((await mcp.tools()).map((tool) => [tool.name, tool.inputSchema]));
    assert.deepEqual(
      ["slug", "mountId", "agent", "mount"].filter((name) => listed.agent_load.properties[name]),
      ["slug", "mountId"],
    );
    assert.deepEqual(listed.mount_table_append.required, ["mountId", "slug", "rows"]);

    const mountId = (await mcp.ok("agent_load", { slug: "scout" })).mount.id;
    assert.equal((await mcp.ok("agent_load", { mountId })).mount.id, mountId);
    for (const both of [{}, { slug: "scout", mountId }, { agent: "scout", mountId }])
      assert.match(
        (await mcp.refused("INVALID_LOAD_PARAMS", "agent_load", both)).message,
        /^slug or else mountId/,
      );
    const clash = await mcp.refused("INVALID_LOAD_PARAMS", "agent_load", { mountId, personal: true });
    assert.match(clash.message, /^mountId cannot/);

    await mcp.ok("mount_table_append", { mountId, slug: "jobs", rows: [{ score: 1 }] });
    assert.deepEqual(
      await mcp.ok("mount_table_rows", { mountId, slug: "jobs" }),
      await owner.ok("agent.table-rows", { mount: mountId, table: "jobs" }),
    );
    const { message, details } = await mcp.refused("INVALID_FIELD", "mount_table_rows", { mountId });
    assert.deepEqual([message, details[0].path], ["slug is required.", ["slug"]]);
    await mcp.refused("INVALID_FIELD", "mount_table_rows", { mountId, slug: "jobs", table: "other" });
  });

  it("takes Tokenrip's names for a thread, and one item of the inbox or several", async () => {
    const [sender, account] = [await server.account(), await server.account()];
    const mcp = await overHttp(server, account, "/mcp?toolsets=thread");
    const { thread_id: threadId } = await sender.ok("msg.send", { to: [account.id], body: "Hello" });
    const item = { subjectType: "thread", subjectId: threadId };
    assert.equal((await mcp.ok("inbox_clear", { ...item, idempotency_key: "one" })).changed, 1);
    assert.equal((await mcp.ok("inbox_unclear", { items: [item] })).changed, 1);
    assert.deepEqual((await mcp.ok("inbox_delete", item)).deleted, []);
    await mcp.refused("INVALID_FIELD", "inbox_clear", { ...item, items: [item] });
    const { details } = await mcp.refused("INVALID_FIELD", "inbox_clear", { ...item, subjectId: "x" });
    assert.deepEqual(details[0].path, ["items", 0, "subjectId"]);
    await mcp.ok("thread_leave", { threadId });
    await account.refused("NOT_FOUND", "thread.get", { thread: threadId });
  });

  it("has no tool for an operator's action, a login or maintenance", async () => {
    const mcp = await overHttp(server, await server.account(), "/mcp?toolsets=all");
    const events = await server.eventsOf(async () => {
      for (const { name } of catalog.filter(({ access }) => /operator|admin|store/.test(access)))
        await mcp.refused("NO_SUCH_TOOL", toolNameOf(name));
      for (const name of ["operator_login", "auth_link", "oauth_token", "constructor"])
        await mcp.refused("NO_SUCH_TOOL", name);
    });
    assert.deepEqual(events, []);
  });

  it("serves no write at /mcp/readonly, and says how to reach a tool that is not listed", async () => {
    const account = await server.account();
    const reader = await overHttp(server, account, "/mcp/readonly?toolsets=all");
    const reads = catalog.filter(({ kind }) => kind === "read").map(({ name }) => toolNameOf(name));
    assert.deepEqual(
      namesOf(await reader.tools()).filter((name) => !reads.includes(name)),
      [],
    );
    const before = server.position;
    assert.match((await reader.refused("NO_SUCH_TOOL", "run_start")).message, /--enable-writes/);
    assert.equal(server.position, before);
    assert.deepEqual(await reader.ok("workspace_list"), await account.ok("workspace.list"));

    const { message } = await (await overHttp(server, account)).refused("NO_SUCH_TOOL", "workspace_list");
    assert.match(message, /--toolsets default,workspace/);
    const mistyped = await account.http("POST", "/mcp?toolsets=tabels", { body: {} });
    assert.match(mistyped.message, /"tabels", which is none of .*table/);
  });
}
