import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { before, describe, it } from "node:test";
import { isShown, SHOWN } from "../../readmodels/replay/shown.ts";
import { model } from "../../src/model.ts";
import { admit } from "../access/cast.ts";
import { mountWithSlot, startUpstream } from "../connection/upstream.ts";
import { publisher } from "../mount/scene.ts";
import { AMONG_STRANGERS } from "../support/link.ts";
import { newOperator } from "../support/operators.ts";
import { RIP, user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";

const note = (content, fields) => ({ type: "text", title: "Note", content, ...fields });

const changed = (step, kind, field) => {
  const { before, after } = step.changes
    .find((each) => each.kind === kind)
    .fields.find((each) => each.field === field);
  return [before, after];
};

const upstream = await startUpstream();

describe("runs, replay and time travel", () => {
  const server = useServer({ env: { ...AMONG_STRANGERS, RIPLOG_EGRESS_ALLOW: upstream.host } });
  let scout;
  let stranger;
  let person;
  before(async () => {
    [scout, stranger] = [await server.account("scout"), await server.account()];
    person = user(server);
    await person.ok("auth register --alias typist");
  });
  const start = async (by, run) => (await by.ok("run.start", {}, { run })).run_id;
  const newTable = async (schema) =>
    (await scout.ok("artifact.publish", { type: "table", title: "Leads", schema })).id;

  it("lists runs newest first, and shows a write that was a run of its own", async () => {
    const by = await server.account();
    const ids = [await start(by), await start(by), await start(by)];
    await by.ok("run.end", { run: ids[0], exit_code: 2 });
    const first = await by.ok("run.list", { limit: 2 });
    const rest = await by.ok("run.list", { cursor: first.next_cursor });
    assert.deepEqual(
      [...first.runs, ...rest.runs].map(({ run_id }) => run_id),
      ids.toReversed(),
    );
    assert.equal(rest.next_cursor, null);
    assert.deepEqual(
      (await by.ok("run.list", { status: "failed" })).runs.map((run) => run.exit_code),
      [2],
    );

    const { run_id: run } = await by.call("artifact.publish", note("one"));
    const shown = await by.ok("run.show", { run });
    assert.equal(shown.status, "succeeded");
    assert.deepEqual(shown.commands, [{ command: "artifact.publish", applied: 1, refused: 0 }]);
  });

  it("lets an account's operator see, replay and cancel its run, with the runs inside it", async () => {
    const [operator, other, by] = [
      await newOperator(server),
      await newOperator(server),
      await server.account(),
    ];
    await operator.bind(by);
    const run = await start(by);
    const child = await start(by, run);
    const grandchild = await start(by, child);
    await by.ok("run.end", { run: child });
    await by.ok("artifact.publish", note("for few eyes", { visibility: "private" }), { run });

    assert.equal((await operator.ok("run.list")).runs.length, 3);
    assert.deepEqual((await other.ok("run.list")).runs, []);
    assert.match(JSON.stringify(await operator.ok("replay", { run })), /for few eyes/);
    assert.doesNotMatch(JSON.stringify(await server.admin.ok("replay", { run })), /for few eyes/);
    for (const name of ["run.show", "replay", "run.cancel"])
      await other.refused("RUN_NOT_FOUND", name, { run });
    assert.deepEqual((await operator.ok("run.cancel", { run, reason: "Looping" })).cancelled, [
      run,
      grandchild,
    ]);
    await by.refused("RUN_ENDED", "artifact.publish", note("late"), { run: grandchild });
    const { status, reason } = await by.ok("run.show", { run });
    assert.deepEqual([status, reason], ["cancelled", "Looping"]);
  });

  it("replays a run and its children in order, against what others did between its steps", async () => {
    const { id: artifact } = await scout.ok("artifact.publish", note("one", { alias: "taken" }));
    const run = await start(scout);
    await scout.ok("artifact.update", { artifact, content: "two" }, { run });
    await scout.ok("artifact.update", { artifact, content: "outside" });
    await scout.refused("ALIAS_TAKEN", "artifact.publish", note("x", { alias: "taken" }), { run });
    await scout.ok("artifact.update", { artifact, content: "three" }, { run: await start(scout, run) });

    const { position } = server;
    const { steps } = await scout.ok("replay", { run });
    assert.equal(server.position, position);
    assert.deepEqual(
      steps.map(({ command, error }) => error ?? command),
      ["run.start", "artifact.update", "ALIAS_TAKEN", "run.start", "artifact.update"],
    );
    assert.deepEqual(changed(steps[1], "artifact", "content"), ["one", "two"]);
    assert.deepEqual(changed(steps[4], "artifact", "content"), ["outside", "three"]);
    assert.deepEqual(changed(steps[4], "artifact", "revision"), [3, 4]);

    const first = await scout.ok("replay", { run, limit: 2 });
    const rest = await scout.ok("replay", { run, cursor: first.next_cursor });
    assert.deepEqual([...first.steps, ...rest.steps], steps);
    assert.equal(rest.next_cursor, null);
  });

  it("bounds a step that wrote many rows or long values", async () => {
    const artifact = await newTable([{ name: "text", type: "text" }]);
    const rows = Array.from({ length: 150 }, (_, index) => ({ text: index ? "x" : "y".repeat(9000) }));
    const { run_id: run } = await scout.call("table.append", { artifact, rows });
    const [step] = (await scout.ok("replay", { run })).steps;
    assert.deepEqual([step.events.length, step.omitted_events], [100, 50]);
    assert.equal(changed(step, "row", "data")[1].clipped.length, 4000);
  });

  it("withholds what has been erased, and what the caller can no longer see", async () => {
    const member = await server.account();
    const { slug: team } = await scout.ok("team.create", { slug: "crew" });
    await admit(scout, team, member);
    const shared = await scout.ok(
      "artifact.publish",
      note("team words", { visibility: "private", teams: [team] }),
    );
    const run = await start(member);
    await member.ok("artifact.update", { artifact: shared.id, content: "more team words" }, { run });
    const own = await member.ok("artifact.publish", note("regretted"), { run });
    const told = async () => JSON.stringify(await member.ok("replay", { run }));
    assert.match(await told(), /team words.*regretted/);

    await member.ok("artifact.delete", { artifact: own.id });
    await member.ok("team.leave", { team });
    assert.doesNotMatch(await told(), /team words|regretted/);
    assert.match(await told(), /"erased":true/);
  });

  it("sends no effect again, and shows a call only while its connection can be seen", async () => {
    const run = await start(scout);
    const draft = {
      name: "crm",
      baseUrl: upstream.url,
      authType: "bearer",
      secret: "t0ps3cret",
      defaultHeaders: { "x-tenant": "acme" },
    };
    const { id: connection } = await scout.ok("connection.create", draft, { run });
    const mount = await mountWithSlot(scout, "caller", { connectionBindings: { api: "crm" } });
    await scout.ok("connection.call", { mount, connection: "crm", method: "GET", path: "/leads" }, { run });
    const told = async () => JSON.stringify(await scout.ok("replay", { run }));
    assert.match(await told(), /effect.started.*acme.*effect.succeeded/);
    assert.doesNotMatch(await told(), /t0ps3cret|sealed/);
    assert.equal(upstream.seen.length, 1);
    await scout.ok("agent.unbind-connection", { mount, slot: "api" });
    await scout.ok("connection.rm", { connection });
    assert.doesNotMatch(await told(), /acme/);
  });

  it("shows no event that holds a secret", async () => {
    const types = SHOWN.flatMap(({ entity }) => entity.transitions.filter(isShown).map(({ type }) => type));
    const fields = types.flatMap((type) => {
      const { structure, content } = model.event(type).definition;
      return Object.keys({ ...structure, ...content });
    });
    assert.deepEqual(
      fields.filter((field) => /digest|sealed|secret|password|fingerprint|token/i.test(field)),
      [],
    );

    const [registered] = (await scout.ok("audit", { limit: 1000 })).attempts.slice(-1);
    const [step] = (await scout.ok("replay", { run: registered.run_id })).steps;
    assert.equal(step.events.find(({ type }) => type === "key.issued").data, null);
  });

  it("answers an artifact as it stood at a position or a time, under today's rights", async () => {
    const { id: artifact, currentVersionId: version } = await scout.ok(
      "artifact.publish",
      note("one", { visibility: "link" }),
    );
    const [at, then] = [`${server.position}`, await scout.ok("artifact.get", { artifact })];
    await server.advanceClock(2 * 3_600_000);
    await scout.ok("artifact.update", { artifact, content: "two" });
    await scout.ok("artifact.patch", { artifact, title: "Renamed", visibility: "private" });

    assert.deepEqual(await scout.ok("artifact.get", { artifact, at }), then);
    for (const when of [at, "1h", then.updatedAt])
      assert.equal(await scout.ok("artifact.cat", { artifact, at: when }), "one");
    assert.equal((await scout.ok("artifact.read", { artifact, at })).text, "one");
    await stranger.refused("NOT_FOUND", "artifact.cat", { artifact, at });
    await scout.refused("NOT_FOUND", "artifact.get", { artifact, at: `${at - 1}` });
    for (const bad of ["", "-1", "yesterday", "9".repeat(30)])
      await scout.refused("INVALID_FIELD", "artifact.get", { artifact, at: bad });
    await scout.ok("artifact.delete-version", { artifact, version });
    await scout.refused("NOT_FOUND", "artifact.cat", { artifact, at });
  });

  it("answers every query on a table as it was answered at the time", async () => {
    const artifact = await newTable([
      { name: "name", type: "text", unique: true },
      { name: "score", type: "number" },
    ]);
    const queries = [
      { include_total: true },
      { sort_by: "score", sort_order: "desc", limit: 2 },
      { sort_by: "name", filter: { "score[gte]": "2" }, include_total: true },
      { filter: { name: "b" } },
    ];
    const ask = (at) =>
      Promise.all(queries.map((query) => scout.ok("table.rows", { artifact, ...query, at })));
    const answers = new Map();
    const write = async (name, input) => {
      await scout.ok(name, { artifact, ...input });
      answers.set(`${server.position}`, await ask());
    };
    await write("table.append", { rows: ["a", "b", "c"].map((name, score) => ({ name, score })) });
    const [a, b] = (await scout.ok("table.rows", { artifact })).rows;
    await write("table.update", { row: a.id, data: { score: 9 } });
    await write("table.delete", { row_ids: [b.id] });
    await write("table.append", { rows: [{ name: "b", score: 5, added: "later" }] });
    await write("table.update", { row: a.id, data: { name: "z" } });
    for (const [at, then] of answers) assert.deepEqual(await ask(at), then);

    await stranger.ok("table.rows", { artifact });
    for (const name of ["table.rows", "artifact.get"])
      await stranger.refused("FORBIDDEN", name, { artifact, at: `${server.position}` });
  });

  it("answers a mount as it stood", async () => {
    const owner = await publisher(server);
    const { id: mount, contextArtifactPublicId: artifact } = await owner.ok("agent.mount", {
      imprintSlug: "scout",
    });
    const [at, then] = [`${server.position}`, await owner.ok("agent.show-mount", { mount })];
    await owner.ok("artifact.update", { artifact, content: "A new context" });
    await owner.ok("agent.mount-rename", { mount, name: "later" });
    assert.notDeepEqual(await owner.ok("agent.show-mount", { mount }), then);
    assert.deepEqual(await owner.ok("agent.show-mount", { mount, at }), then);
  });

  it("can replay everything that has been done here", async () => {
    const { attempts } = await server.admin.ok("audit", { limit: 1000 });
    for (const run of new Set(attempts.map(({ run_id }) => run_id)))
      assert.notDeepEqual((await server.admin.ok("replay", { run })).steps, []);
  });

  describe("through the CLI", () => {
    const runIn = (stderr) => /^Run (\S+)/.exec(stderr)[1];

    it("runs a program in a run, exits as it did, and tells the story offline", async () => {
      const script = 'rip artifact publish --type text --title Plan --content "$0" >/dev/null; exit 3';
      const { code, stderr } = await person.rip(["run", "exec", "--", "sh", "-c", script, "$HOME; stays"]);
      assert.equal(code, 3, stderr);
      const { stdout } = await person.rip(`replay --run ${runIn(stderr)} --pretty --offline`);
      assert.match(stdout, /\(sh\) by typist: failed \(exit 3\)/);
      assert.match(stdout, /typist ran artifact.publish.*title: "Plan".*text: "\$HOME; stays"/s);
      assert.equal((await person.rip("run exec -- no-such-program")).code, 127);
    });

    it("forwards a signal, and records it", async () => {
      const words = [RIP, "run", "exec", "--", "sh", "-c", "echo ready; exec sleep 60"];
      const child = spawn(process.execPath, words, { env: person.env() });
      const [[said]] = await Promise.all([once(child.stderr, "data"), once(child.stdout, "data")]);
      child.kill("SIGTERM");
      assert.equal((await once(child, "exit"))[0], 143);
      assert.match((await person.rip(`run show ${runIn(`${said}`)} --pretty`)).stdout, /failed \(SIGTERM\)/);
    });

    it("reads and replays an imported table", async () => {
      const csv = "printf 'name,score\\na,1\\nb,2\\n' > leads.csv";
      const publish = "rip artifact publish leads.csv --type table --from-csv --headers --title Leads";
      const { data, position, run_id } = (await person.bash(`${csv}; ${publish}`)).envelope;
      const then = await person.ok(`table rows ${data.id}`);
      await person.ok(`table update ${data.id} ${then.rows[0].id} --data {"name":"z"}`);
      assert.deepEqual(await person.ok(`table rows ${data.id} --at ${position}`), then);
      assert.match((await person.rip(`replay --run ${run_id} --pretty`)).stdout, /created row.*"name":"b"/s);
    });

    it("shows a thread with the messages that it had", async () => {
      const { id: thread } = await scout.ok("thread.create", { collaborators: ["typist"] });
      await scout.ok("msg.send", { thread, body: "first" });
      const { position } = server;
      await scout.ok("msg.send", { thread, body: "second" });
      await scout.ok("thread.close", { thread, state: "closed" });
      const { state, messages } = await person.ok(`thread get ${thread} --messages --at ${position}`);
      assert.deepEqual([state, messages.map(({ body }) => body)], ["open", ["first"]]);
    });
  });
});
