import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { allowingForLargeWork } from "../../cli/client/patience.ts";
import { operationNamed } from "../../src/catalog.ts";
import { useLossyProxy } from "../support/proxy.ts";
import { user } from "../support/rip.ts";
import { ROOT } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";

describe("writes whose answers are lost", () => {
  const server = useServer();
  const proxy = useLossyProxy(server);
  const me = user(proxy);
  let apiKey;
  before(async () => {
    ({ apiKey } = await me.ok("account create --alias sender"));
  });

  it("are retried under one key, and applied once", async () => {
    proxy.losing = 2;
    assert.deepEqual(await server.eventsOf(() => me.ok("msg send hello --to sender")), [
      "thread.opened",
      "message.sent",
    ]);
    assert.equal(proxy.losing, 0);
    assert.deepEqual((await me.ok("request list")).requests, []);
  });

  it("are kept too when the server has applied them, but could not finish", async (t) => {
    const { id } = await me.ok("artifact publish --type text --title T --content gone");
    const { mock } = t.mock.method(server.engine.writes, "erase", () => Promise.reject(new Error("EIO")));
    const { envelope } = await me.refused("UNFINISHED", `artifact delete ${id}`);
    mock.restore();
    assert.deepEqual(await me.ok(`request resume ${envelope.key}`), { id, deleted: true });
  });

  it("stay in the journal, with no secret, until they are resumed", async () => {
    const example = `${ROOT}/examples/office-hours`;
    await me.ok(`artifact publish ${example}/soul.md --type markdown --alias office-hours-soul`);
    await me.ok(`agent publish ${example}/manifest.json`);
    const { sessionToken } = await me.ok("agent load office-hours");

    proxy.losing = Number.POSITIVE_INFINITY;
    const [record, create] = await Promise.all([
      me.refused(
        "OUTCOME_UNKNOWN",
        `agent record ${sessionToken} --row {"diagnosis":"lost"} --detailed-exit-codes`,
      ),
      me.refused("OUTCOME_UNKNOWN", "account create --alias latecomer"),
    ]);
    proxy.losing = 0;
    assert.equal(record.code, 7);
    assert.match(record.stderr, /rip request resume/);
    const { requests } = await me.ok("request list");
    assert.deepEqual(requests.map(({ command }) => command).sort(), ["account.create", "agent.record"]);
    for (const name of readdirSync(join(me.configDir, "requests"))) {
      const file = join(me.configDir, "requests", name);
      assert.equal(statSync(file).mode & 0o777, 0o600);
      for (const secret of [sessionToken, apiKey]) assert.ok(!readFileSync(file, "utf8").includes(secret));
    }

    const events = await server.eventsOf(async () => {
      assert.equal((await me.ok(`request resume ${record.envelope.key}`)).table, "pitch-patterns");
      await me.ok(`request resume ${create.envelope.key}`);
    });
    assert.deepEqual(events, []);
    assert.equal((await me.ok("--agent latecomer auth whoami")).alias, "latecomer");
    assert.deepEqual((await me.ok("request list")).requests, []);
  });
});

it("waits for minutes where a write may be large work, and only there", () => {
  const minutes = (operation, input = {}) =>
    (allowingForLargeWork({ operation, input }).extraMs ?? 0) / 60_000;
  for (const name of ["artifact.fork", "artifact.delete", "artifact.bulk", "folder.delete", "agent.unmount"])
    assert.equal(minutes(operationNamed(name).name), 30, name);
  assert.equal(minutes("artifact.publish", { content: "1\n".repeat(1_000_000) }), 30);
  assert.equal(minutes("artifact.publish", { content: "short" }), 0);
});
