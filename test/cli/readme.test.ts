import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { MAIN_JOB } from "../docs/pages.ts";
import { serveProcess, user } from "../support/rip.ts";
import { ROOT } from "../support/scratch.ts";
import { describeEachStore, newStore } from "../support/store.ts";

describeEachStore("the README's main job", (store) => {
  it("runs line for line, and its reads still answer once the server has stopped", async () => {
    const server = await serveProcess(await newStore(store));
    assert.match(server.welcome, /rip account create/);
    const me = user(server);
    const job = await me.bash(`set -euo pipefail\n${MAIN_JOB}\necho "$TOKENRIP_RUN_ID $THREAD"`, {
      cwd: ROOT,
    });
    assert.equal(job.code, 0, job.stderr);
    const [run, thread] = job.stdout.trim().split("\n").at(-1).split(" ");

    const audit = await me.ok(`audit --run ${run}`);
    assert.deepEqual(audit.attempts.map(({ command }) => command).reverse(), [
      ...["run.start", "artifact.publish", "artifact.update", "artifact.publish", "table.append", "msg.send"],
      ...["artifact.publish", "agent.publish", "agent.mount", "agent.load", "agent.record"],
    ]);
    assert.equal((await me.ok("--agent editor inbox")).threads[0].last_body_preview, "Please review");
    const reads = [
      `audit --run ${run}`,
      "explain artifact:notes",
      "--agent editor inbox",
      `thread get ${thread} --messages`,
    ];
    const online = await Promise.all(reads.map((read) => me.ok(read)));
    assert.deepEqual(await me.ok(`--offline ${reads[0]}`), audit);
    await me.ok("projections rebuild");
    assert.equal(await server.stop(), 0);

    // All at once, so that on the embedded store they wait for each other's lock.
    const offline = await Promise.all(reads.map(async (read) => (await me.rip(read)).envelope));
    assert.deepEqual(
      offline.map(({ data }) => data),
      online,
    );
    assert.ok(offline.every((envelope) => envelope.offline === true));
    assert.deepEqual((await me.rip("artifact cat notes")).bytes, readFileSync(`${ROOT}/CHANGELOG.md`));
    await me.refused("NOT_FOUND", "--agent editor agent show-mount ~scout/office-hours");
    await me.refused("NETWORK_ERROR", "run start");

    const { commits } = await me.ok("projections rebuild");
    const exported = (await me.rip("log export")).stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.equal(exported.length, commits);
    assert.ok(exported.some(({ events }) => events.some(({ content }) => content?.body === "Please review")));
  });
});
