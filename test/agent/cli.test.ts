import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";

describe("rip agent", () => {
  const server = useServer();
  const me = user(server);
  before(() => me.ok("account create --alias maker"));

  it("installs and loads every starter", async () => {
    const starters = await me.ok("agent starters");
    assert.equal(starters.length, 4);
    for (const { slug } of starters) {
      assert.deepEqual((await me.ok(`agent install ${slug}`)).warnings, []);
      assert.ok((await me.ok(`agent load ${slug}`)).brain.length > 0);
    }
    await me.refused("STARTER_NOT_FOUND", "agent install nothing");
  });

  it("goes from init to a fork, writing only the files that changed", async () => {
    await me.ok("agent init coach");
    const failed = await me.rip("agent validate agents/coach/manifest.json");
    assert.equal(failed.code, 1);
    assert.match(failed.stdout, /failed for coach \(2 errors\)\n {2}\[BRAIN_ARTIFACT_NOT_FOUND\]/);
    await me.ok("agent install agents/coach");
    const { path } = await me.ok("agent fork coach --slug mentor");
    appendFileSync(join(me.home, path, "brain/mentor-soul.md"), "Be kind.");
    assert.match(
      (await me.rip(`agent install ${path}`)).stdout,
      /^Wrote mentor-soul\nPublished mentor as v2/,
    );
    await me.refused("INVALID_FEATURED", "agent set-featured mentor high");
    await me.refused("CONFIRMATION_REQUIRED", "agent delete mentor");
  });

  it("writes nothing for a directory that would not publish", async () => {
    const { path } = await me.ok("agent init flawed");
    const brain = { artifacts: [{ alias: "flawed-soul", role: "soul" }] };
    writeFileSync(join(me.home, path, "manifest.json"), JSON.stringify({ slug: "flawed", brain }));
    const { position } = server;
    await me.refused("INVALID_MANIFEST", `agent install ${path}`);
    assert.equal(server.position, position);
  });

  it("lists an agent once an admin approves its publisher", async () => {
    assert.equal((await me.ok("publisher show")).status, "none");
    await me.ok("publisher apply --display-name Labs --email labs@example.com");
    await me.ok("admin publisher approve maker");
    assert.equal((await me.ok("agent publish-toggle coach")).isPublished, true);
  });

  it("writes no file of a fork outside the agent's directory", async (t) => {
    const contentUrl = `/v0/artifacts/${crypto.randomUUID()}/content`;
    const data = {
      slug: "odd",
      manifest: {},
      scaffoldFiles: [{ path: "mountedagents/odd/../../x", contentUrl }],
    };
    const mock = createServer((_request, response) => {
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ schema_version: 1, ok: true, data }));
    });
    await once(mock.listen(0, "127.0.0.1"), "listening");
    t.after(() => mock.close());
    const env = { TOKENRIP_API_URL: `http://127.0.0.1:${mock.address().port}`, TOKENRIP_API_KEY: "tr_mock" };
    await me.refused("UNSAFE_SCAFFOLD", "agent fork odd", { env });
    assert.ok(!existsSync(join(me.home, "agents/odd")));
  });
});
