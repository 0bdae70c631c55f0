import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { judge } from "../../domain/scenario/judge.ts";
import { parseReport, parseScenario } from "../../src/scenario.ts";
import { scene, upstream } from "../approval/scene.ts";
import { newOperator } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { ROOT } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { desk } from "../task/scene.ts";

const example = JSON.parse(readFileSync(join(ROOT, "examples/scenarios/runway.json"), "utf8"));

describe("a scenario", () => {
  it("is refused by the name of the field that is wrong", () => {
    for (const [fields, problem] of [
      [{ assertions: { textContain: ["x"] } }, /assertions\.textContain is not a known field/],
      [{ assertions: { textContains: [""] } }, /assertions\.textContains\[0\]/],
      [{ origin: "localhost:7447" }, /origin must be a URL/],
      [{ instructions: " " }, /instructions must not be blank/],
      [{ instructions: "a\0" }, /instructions holds a NUL/],
      [{ steps: [{ kind: "answer" }] }, /steps\[0\]\.text must not be missing/],
      [{ steps: [{ kind: "note", text: "x", questionContains: "y" }] }, /only in an answer/],
    ])
      assert.throws(() => parseScenario(JSON.stringify({ ...example, ...fields }), "s.json"), {
        code: "INVALID_SCENARIO",
        message: problem,
      });
  });

  it("is read as Windows saves it, but not with a field twice or in place of a report", () => {
    const text = JSON.stringify(example, null, 2);
    assert.deepEqual(parseScenario(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "s.json"), example);
    const twice = text.replace('"textContains"', '"textContains": ["lost"], "textContains"');
    assert.throws(() => parseScenario(twice, "s.json"), /textContains is given twice/);
    assert.throws(() => parseReport(text, "s.json"), /s\.json is a scenario/);
  });

  it("fails on each assertion that does not hold, and on a step that was not taken", () => {
    const assertions = {
      textContains: ["cafe\u0301\r\n", "Tea"],
      textExcludes: ["tea", "milk"],
      artifactMin: 1,
    };
    const report = {
      scenario: { assertions, steps: [{ kind: "reopen" }] },
      uploads: [],
      writes: [{ state: "applied" }],
    };
    const checks = judge(report, { disposition: "partial", text: "caf\u00e9\ntea", artifacts: 0 });
    assert.deepEqual(
      checks.filter(({ ok }) => ok).map(({ expected }) => expected),
      ["cafe\u0301\r\n", "milk"],
    );
    assert.equal(checks.length, 7);
  });

  it("is checked by code that a plain call does not load", () => {
    const holds = (file) => readFileSync(join(ROOT, "dist", file), "utf8").includes("textExcludes");
    assert.deepEqual([holds("cli.js"), holds("scenario.js")], [false, true]);
  });
});

describe("rip test", () => {
  const server = useServer({ env: { RIPLOG_EGRESS_ALLOW: upstream.host } });

  async function bench(fields = {}, given = undefined) {
    const { owner, mount } = given ?? (await desk(server));
    const [me, env] = [user(server), { TOKENRIP_API_KEY: owner.apiKey }];
    const path = join(me.home, "reports/check.json");
    cpSync(join(ROOT, "examples/scenarios"), join(me.home, "suite"), { recursive: true });
    const here = { origin: server.url, account: owner.alias, mount };
    const write = (more) =>
      writeFileSync(
        join(me.home, "suite/runway.json"),
        JSON.stringify({ ...example, ...here, ...fields, ...more }),
      );
    write();
    const rip = async (words, more) => {
      const { code, envelope } = await me.rip(`${words} --detailed-exit-codes`, { env: { ...env, ...more } });
      return { code, ...envelope, ...envelope.data };
    };
    return {
      owner,
      me,
      env,
      path,
      write,
      run: () => rip("test run suite/runway.json --output reports/check.json"),
      resume: (more) => rip("test resume reports/check.json", more),
      report: () => JSON.parse(readFileSync(path, "utf8")),
      async claim() {
        const { task, run_id: run } = await owner.ok("task.claim", { mount, wait: 30 });
        return { task: task.id, run };
      },
    };
  }

  it("runs the example against a worker, and keeps a private report that it will not overwrite", async () => {
    const { me, env, path, run, report } = await bench();
    const script = `$(grep -o 'rip task read-artifact.*') --pretty | awk -F, 'NR == 2 { cash = $2 } NR == 3 { print cash / $2 }'`;
    const working = me.ok(["worker", "--mount", "scout", "--once", "--", "sh", "-c", script], { env });
    const { code, status } = await run();
    await working;
    assert.deepEqual(
      [code, status, report().result.text, report().evidence.ending],
      [0, "passed", "7.5\n", "completed"],
    );
    assert.equal(statSync(path).mode & 0o777, 0o600);
    assert.equal((await run()).error, "REPORT_EXISTS");
  });

  it("sends nothing to another server, release or account, nor without its files", async () => {
    const { path, write, run } = await bench();
    const { position } = server;
    for (const [fields, error] of [
      [{ origin: server.url.replace("http:", "https:") }, "WRONG_TARGET"],
      [{ release: "0.0.0" }, "WRONG_TARGET"],
      [{ account: "somebody-else" }, "WRONG_TARGET"],
      [{ uploads: ["figures.csv", "missing.csv"] }, "FILE_NOT_FOUND"],
    ]) {
      write(fields);
      assert.equal((await run()).error, error);
    }
    assert.deepEqual([server.position, existsSync(path)], [position, false]);
  });

  it("resends a saved write under its key, and only as the account that began", async () => {
    const { owner, me, path, run, resume, report } = await bench({ waitSeconds: 0 });
    const { code, status, task_id } = await run();
    assert.deepEqual([code, status], [6, "waiting"]);
    // The report as it is after a crash between sending the upload and hearing of it.
    const [upload] = report().writes;
    const crashed = JSON.stringify({
      ...report(),
      task_id: null,
      writes: [{ ...upload, state: "prepared", id: null }],
    });
    writeFileSync(path, crashed);
    assert.equal((await resume({ TOKENRIP_API_KEY: (await server.account()).apiKey })).error, "WRONG_TARGET");
    const { position } = server;
    assert.deepEqual([(await resume()).task_id, server.position], [task_id, position]);

    writeFileSync(path, crashed);
    writeFileSync(join(me.home, "suite/figures.csv"), "cash,1\n");
    assert.equal((await resume()).error, "FILE_CHANGED");
    assert.equal((await owner.ok("task.list")).tasks.length, 1);
  });

  it("has saved a write by the time that the server refuses it", async () => {
    const { run, report } = await bench({ uploads: [], instructions: "x".repeat(300_000) });
    assert.equal((await run()).error, "PAYLOAD_TOO_LARGE");
    const { status, writes } = report();
    assert.deepEqual(
      [status, writes.map(({ operation, state }) => `${operation} ${state}`)],
      ["interrupted", ["task.create prepared"]],
    );
  });

  it("answers the question that it expects, stops at another, and judges the last result", async () => {
    const steps = [
      { kind: "answer", questionContains: "currency", text: "Dollars." },
      { kind: "reopen", text: "Check it." },
    ];
    const { owner, run, resume, claim } = await bench({ steps, uploads: [] });
    const running = run();
    await owner.ok("task.ask", { ...(await claim()), question: "Which year?" });
    const { code, status, question, task_id: task } = await running;
    assert.deepEqual([code, status, question], [6, "needs-input", "Which year?"]);

    await owner.ok("task.input", { task, text: "This one." });
    const resuming = resume();
    await owner.ok("task.ask", { ...(await claim()), question: "Which currency?" });
    await owner.ok("task.complete", { ...(await claim()), result: "7.5" });
    await owner.ok("task.complete", { ...(await claim()), result: "8" });
    const ended = await resuming;
    const failed = ended.checks.filter(({ ok }) => !ok).map(({ check }) => check);
    assert.deepEqual([ended.code, ended.status, failed], [1, "failed", ["textContains"]]);
    const { messages } = await owner.ok("task.show", { task });
    assert.deepEqual(
      messages.slice(-2).map(({ text }) => text),
      ["Dollars.", "Check it."],
    );
  });

  it("refines, adds a note and cancels at once, and passes when that is expected", async () => {
    const steps = [
      { kind: "refine", text: "Sooner." },
      { kind: "note", text: "Please." },
      { kind: "cancel" },
    ];
    const { owner, run } = await bench({
      steps,
      uploads: [],
      assertions: { expectedDisposition: "cancelled" },
    });
    const { status, task_id: task } = await run();
    const { instructions, revision } = await owner.ok("task.show", { task });
    assert.deepEqual([status, instructions, revision], ["passed", "Sooner.", 3]);
  });

  it("stops at a proposal, which it leaves to a person", async () => {
    const operator = await newOperator(server);
    const given = await scene(server, operator);
    const { owner, run, resume, claim } = await bench({ uploads: [], waitSeconds: 0 }, given);
    await run();
    const held = await claim();
    const proposal = await given.propose({}, { run: held.run });
    const { code, status, proposals } = await resume();
    assert.deepEqual([code, status, proposals, upstream.seen], [6, "needs-person-decision", [proposal], []]);

    await operator.ok("approval.decide", { proposal, decision: "decline", expected_revision: 1 });
    await owner.ok("task.complete", { ...held, result: "7.5" });
    assert.equal((await resume()).status, "passed");
  });
});
