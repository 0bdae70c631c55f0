import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { useLossyProxy } from "../support/proxy.ts";
import { user } from "../support/rip.ts";
import { connected, overStdio } from "./client.ts";
import { frame, INITIALIZE } from "./frames.ts";

const calling = (id, name, input = {}) => frame(id, "tools/call", { name, arguments: input });

/** Pipes `lines` through `rip mcp`, and answers what it printed, which must all be frames, by id. */
async function piped(me, words, lines, env = {}) {
  const { stdout, code, stderr } = await me.rip(words, { input: `${lines.join("\n")}\n`, env });
  assert.equal(code, 0, stderr);
  const frames = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const { jsonrpc } of frames) assert.equal(jsonrpc, "2.0");
  return Object.fromEntries(frames.map((each) => [each.id, each]));
}

/** `rip mcp`, and `rip mcp install`. */
export function onStdio(server) {
  const proxy = useLossyProxy(server);

  it("only reads unless writes are enabled, also for a client that does not shake hands", async (test) => {
    const { apiKey, id } = await server.account();
    const mcp = await overStdio(user(server), [], { env: { TOKENRIP_API_KEY: apiKey }, stateless: true });
    test.after(mcp.close);
    assert.deepEqual(
      [...new Set((await mcp.tools()).map(({ annotations }) => annotations.readOnlyHint))],
      [true],
    );
    assert.equal((await mcp.ok("auth_whoami")).agent_id, id);
    await mcp.refused("NO_SUCH_TOOL", "run_start");
  });

  it("prints nothing but frames with no config and debug logging on, and tells the model what is missing", async () => {
    const me = user(server);
    const lines = [
      INITIALIZE,
      frame(undefined, "notifications/initialized"),
      "",
      "{",
      frame(1, "tools/list"),
      calling(2, "inbox"),
    ];
    const answers = await piped(me, "mcp", lines, { RIPLOG_LOG_LEVEL: "debug", DEBUG: "*" });
    assert.deepEqual(Object.keys(answers), ["0", "1", "2", "null"]);
    assert.equal(answers[0].result.serverInfo.name, "riplog");
    assert.ok(answers[1].result.tools.some(({ name }) => name === "inbox"));
    assert.equal(answers[2].result.structuredContent.error, "NO_IDENTITY");
    assert.equal(answers.null.error.code, -32700);

    const { code, stdout, stderr } = await me.rip("mcp --json --enable-write");
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /no flag --enable-write/);
  });

  it("applies a write once when its answer is lost, in the run of its environment, and drops a cancelled wait", async () => {
    const account = await server.account();
    const { run_id } = await account.ok("run.start");
    const env = { TOKENRIP_API_KEY: account.apiKey, TOKENRIP_RUN_ID: run_id };
    proxy.losing = 1;
    const lines = [
      calling(1, "inbox", { wait: 3600 }),
      calling(2, "artifact_publish", { type: "text", title: "Once", content: "x" }),
      frame(undefined, "notifications/cancelled", { requestId: 1 }),
    ];
    const answers = await piped(user(proxy), "mcp --enable-writes", lines, env);
    assert.deepEqual([Object.keys(answers), proxy.losing], [["2"], 0]);
    assert.equal(answers[2].result.structuredContent.run_id, run_id);
    assert.equal((await account.ok("artifact.list")).length, 1);
  });

  it("installs a config that starts it, keeps what else the file holds, and holds no key", async (test) => {
    const me = user(server);
    const { accountId } = await me.ok("account create --alias installer");
    const put = (file, text) => {
      mkdirSync(dirname(join(me.home, file)), { recursive: true });
      writeFileSync(join(me.home, file), text);
      return () => readFileSync(join(me.home, file), "utf8");
    };

    const claude = put(".mcp.json", '{"mcpServers":{"other":{"command":"x"}},"kept":1}');
    await me.ok("mcp install claude --write");
    const { kept, mcpServers } = JSON.parse(claude());
    assert.deepEqual([kept, Object.keys(mcpServers)], [1, ["other", "riplog"]]);
    assert.doesNotMatch(claude(), /tr_/);
    const mcp = await connected(new StdioClientTransport(mcpServers.riplog));
    test.after(mcp.close);
    assert.equal((await mcp.ok("auth_whoami")).agent_id, accountId);

    const vscode = put(".vscode/mcp.json", "// mine\n{}");
    assert.deepEqual(JSON.parse((await me.rip("mcp install vscode")).stdout), {
      servers: { riplog: mcpServers.riplog },
    });
    await me.refused("CONFIG_UNREADABLE", "mcp install vscode --write");
    assert.equal(vscode(), "// mine\n{}");

    const codex = put(".codex/config.toml", '# mine\nmodel = "x"\n');
    await me.ok("mcp install codex --write");
    const { config } = await me.ok("mcp install codex --write --enable-writes");
    assert.match(config, /^\[mcp_servers\.riplog\]\n.*\nargs = .*"--enable-writes"\]\n/);
    assert.equal(codex(), `# mine\nmodel = "x"\n\n${config}\n`);
    put(".codex/config.toml", '[mcp_servers."riplog"]\nurl = "x"\n');
    await me.refused("CONFIG_UNREADABLE", "mcp install codex --write");
  });

  it("reads from the store itself while the server is down, and writes nothing", async () => {
    const { apiKey, id } = await server.account();
    await server.stop();
    const lines = [calling(1, "auth_whoami"), calling(2, "run_start")];
    const answers = await piped(user(server), "mcp --enable-writes", lines, {
      TOKENRIP_API_KEY: apiKey,
    }).finally(server.start);
    const { offline, data } = answers[1].result.structuredContent;
    assert.deepEqual([offline, data.agent_id], [true, id]);
    assert.equal(answers[2].result.structuredContent.error, "NETWORK_ERROR");
  });
}
