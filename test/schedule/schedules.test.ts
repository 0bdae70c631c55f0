import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { approval, DAY_MS } from "../approval/scene.ts";
import { newOperator } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { testServer, useServer } from "../support/server.ts";
import { desk } from "../task/scene.ts";

describe("schedules", () => {
  const server = useServer();
  let operator;
  let skew = 0;

  /** Sets the clock of each node to just after a time. */
  function setClock(time, nodes = [server]) {
    const step = Date.parse(time) + 1000 - (Date.now() + skew);
    skew += step;
    return Promise.all(nodes.map((node) => node.advanceClock(step)));
  }

  /** A login lasts some weeks, and each test stays within them. */
  before(async () => {
    await setClock("2027-03-10T00:00Z");
    operator = await newOperator(server);
  });

  const confirm = ({ proposal_id }, rest) => operator.ok("approval.decide", approval(proposal_id, rest));

  async function planner() {
    await setClock("2027-03-10T12:00Z");
    const { owner, mount, claim } = await desk(server);
    await operator.bind(owner);
    const wanted = { mount, schedule: "daily", instructions: "# Report\nSum up the day." };
    const propose = (fields = {}, by = owner, options = {}) =>
      by.ok("schedule.create", { ...wanted, ...fields }, options);
    const tasksOf = async (id) =>
      (await owner.ok("task.list", { source: `schedule:${id}`, include_done: true })).tasks.reverse();
    return {
      owner,
      mount,
      claim,
      wanted,
      propose,
      tasksOf,
      async active(...given) {
        const proposed = await propose(...given);
        await confirm(proposed);
        return proposed.id;
      },
      show: (id) => owner.ok("schedule.show", { id }),
      /** The days of March for which it has made a task. */
      daysOf: async (id) => (await tasksOf(id)).map(({ title }) => Number(/-03-(\d\d)/.exec(title)[1])),
    };
  }

  it("shows its dates, and fires none until an operator has confirmed it", async () => {
    const { owner, mount, propose, show, daysOf } = await planner();
    const local = { schedule: "daily at 02:30", time_zone: "America/Los_Angeles", acceptance: ["Is short"] };
    const proposed = await propose(local);
    const { id, proposal_id: proposal } = proposed;
    assert.deepEqual(
      [proposed.status, ...proposed.next_dates.map((date) => date.slice(8, 16))],
      ["proposed", "11T10:30", "12T10:30", "13T10:30", "14T10:30", "15T09:30"],
    );
    const { request } = await operator.ok("approval.show", { proposal });
    assert.equal(request.next_dates[3], "Sun 2027-03-14 03:30");
    await owner.refused("OPERATOR_REQUIRED", "approval.decide", approval(proposal));
    await owner.refused("SCHEDULE_UNCONFIRMED", "schedule.resume", { id });

    await setClock("2027-03-13T12:00Z");
    assert.deepEqual(await server.eventsOf(() => confirm(proposed)), [
      "proposal.closed",
      "schedule.confirmed",
    ]);
    await setClock("2027-03-14T10:29Z");
    assert.deepEqual(await daysOf(id), []);
    await setClock("2027-03-14T10:30Z");
    const { task } = await owner.ok("task.claim", { mount });
    assert.deepEqual(
      [task.title, task.instructions, task.acceptance, task.requester_id],
      ["Report (Sun 2027-03-14 03:30)", "# Report\nSum up the day.", ["Is short"], owner.id],
    );
    const { fired, last_task_id, next_dates } = await show(id);
    assert.deepEqual([fired, last_task_id, next_dates[0]], [1, task.id, "2027-03-15T09:30:00.000Z"]);
  });

  it("fires a date once across a restart and a clock set back, and only the latest that it missed", async () => {
    const { active, daysOf } = await planner();
    const id = await active();
    await setClock("2027-03-11T09:00Z");
    await server.stop();
    await server.start();
    await setClock("2027-03-10T08:00Z");
    await setClock("2027-03-11T09:00Z");
    assert.deepEqual(await daysOf(id), [11]);

    await server.stop();
    await setClock("2027-03-16T08:00Z");
    await server.start();
    await server.advanceClock(0);
    assert.deepEqual(await daysOf(id), [11, 15]);
  });

  it("fires a date once on two nodes", async (t) => {
    if (!server.env.RIPLOG_DATABASE_URL) return t.skip("The embedded store has one node.");
    const { active, daysOf } = await planner();
    const ids = [await active(), await active()];
    const other = await testServer({ env: server.env }).start();
    t.after(other.stop);
    await other.advanceClock(skew);
    for (const day of [11, 12, 13]) await setClock(`2027-03-${day}T09:00Z`, [server, other]);
    for (const id of ids) assert.deepEqual(await daysOf(id), [11, 12, 13]);
  });

  it("passes over the dates of a pause, repeats none when resumed, and ends when cancelled", async () => {
    const { owner, active, daysOf, tasksOf } = await planner();
    const id = await active();
    assert.deepEqual((await operator.ok("schedule.pause", { id })).next_dates, []);
    await setClock("2027-03-12T10:00Z");
    await owner.ok("schedule.resume", { id });
    await setClock("2027-03-13T09:00Z");
    await setClock("2027-03-13T08:00Z");
    await owner.ok("schedule.pause", { id });
    await owner.ok("schedule.resume", { id });
    await setClock("2027-03-13T09:00Z");
    await owner.ok("schedule.cancel", { id });
    await setClock("2027-03-15T09:00Z");
    assert.deepEqual([await daysOf(id), (await tasksOf(id))[0].status], [[13], "queued"]);
    await owner.refused("SCHEDULE_ENDED", "schedule.resume", { id });
    assert.deepEqual((await owner.ok("schedule.list")).schedules, []);
    assert.equal((await owner.ok("schedule.list", { include_done: true })).schedules[0].status, "cancelled");
  });

  it("keeps to its confirmed terms until others are confirmed", async () => {
    const { owner, mount, active, show } = await planner();
    const id = await active();
    const first = await owner.ok("schedule.refine", { id, instructions: "Add a chart.", append: true });
    await owner.refused("REVISION_CONFLICT", "schedule.refine", { id, title: "Late", expected_revision: 1 });
    const second = await owner.ok("schedule.refine", { id, schedule: "every Saturday" });
    await operator.refused("PROPOSAL_CLOSED", "approval.decide", approval(first.proposal_id));
    await setClock("2027-03-11T09:00Z");
    await confirm(second);
    await setClock("2027-03-12T09:00Z");
    await setClock("2027-03-13T09:00Z");
    const next = async () => (await owner.ok("task.claim", { mount })).task?.instructions;
    assert.deepEqual(
      [await next(), await next(), await next()],
      ["# Report\nSum up the day.", "# Report\nSum up the day.\n\nAdd a chart.", undefined],
    );

    await confirm(await owner.ok("schedule.refine", { id, schedule: "hourly" }), { decision: "decline" });
    await owner.ok("schedule.pause", { id });
    await confirm(await owner.ok("schedule.refine", { id, title: "Weekly" }));
    const { status, schedule, title } = await show(id);
    assert.deepEqual([status, schedule, title], ["paused", "every Saturday", "Weekly"]);
  });

  it("is unconfirmed once its proposal is declined or has expired, and can be proposed again", async () => {
    const { owner, propose, show, daysOf } = await planner();
    const [declined, forgotten] = [await propose(), await propose()];
    await confirm(declined, { decision: "decline" });
    await setClock(new Date(Date.now() + skew + 7 * DAY_MS).toISOString());
    for (const { id } of [declined, forgotten]) {
      const { status, next_dates } = await show(id);
      assert.deepEqual([status, next_dates, await daysOf(id)], ["unconfirmed", [], []]);
    }
    const page = await owner.ok("schedule.list", { limit: 1 });
    const rest = await owner.ok("schedule.list", { cursor: page.next_cursor });
    assert.deepEqual(
      [...page.schedules, ...rest.schedules].map(({ id }) => id).sort(),
      [declined.id, forgotten.id].sort(),
    );
    await confirm(await owner.ok("schedule.refine", { id: declined.id }));
    assert.equal((await show(declined.id)).status, "active");
  });

  it("fires once, up to its end, or not while busy, as its responsibility says", async () => {
    const { owner, active, show, daysOf } = await planner();
    const once = await active({ responsibility: { ongoing: false } });
    const ending = await active({ responsibility: { ends_at: "2027-03-12T10:00+01:00" } });
    const patient = await active({ responsibility: { skip_if_busy: true } });
    await setClock("2027-03-11T09:00Z");
    await setClock("2027-03-12T09:00Z");
    const { last_skipped, last_task_id: task } = await show(patient);
    await owner.ok("task.cancel", { task });
    await setClock("2027-03-13T09:00Z");
    assert.deepEqual(
      [await daysOf(once), await daysOf(ending), await daysOf(patient), last_skipped],
      [[11], [11, 12], [11, 13], "busy"],
    );
    assert.deepEqual([(await show(once)).status, (await show(ending)).status], ["finished", "finished"]);
  });

  it("serves a colleague, and makes no task that they could not make themselves", async () => {
    const { owner, mount, propose, show, daysOf } = await planner();
    const colleague = await operator.bind(await server.account());
    const proposed = await propose({}, colleague);
    const { id, proposal_id: proposal } = proposed;
    const listed = async (who, name, input) => (await who.ok(name, input)).proposals.map((each) => each.id);
    await propose();
    assert.deepEqual(await listed(colleague, "candidates"), [proposal]);
    assert.deepEqual(await listed(colleague, "approval.list", { mount }), [proposal]);
    assert.ok(!(await listed(owner, "approval.list")).includes(proposal));
    await confirm(proposed);
    assert.equal((await colleague.ok("approval.wait", { proposal })).status, "approved");
    assert.equal((await colleague.ok("schedule.list")).schedules[0].id, id);
    await setClock("2027-03-11T09:00Z");
    await operator.ok("open-breaker", { account: colleague.id, reason: "It loops" });
    await setClock("2027-03-12T09:00Z");
    assert.equal((await show(id)).last_skipped, "breaker_open");
    await operator.ok("operator.unbind", { account: colleague.id });
    await setClock("2027-03-13T09:00Z");
    assert.deepEqual([(await show(id)).last_skipped, await daysOf(id)], ["access_lost", [11]]);
    await colleague.refused("NOT_FOUND", "schedule.show", { id });
    assert.deepEqual(await listed(colleague, "approval.list"), []);
  });

  it("names the field that is wrong, and proposes nothing", async () => {
    const { owner, wanted } = await planner();
    for (const [field, wrong] of [
      ["schedule", { schedule: "now and then" }],
      ["schedule", { schedule: "0 9 30 2 *" }],
      ["time_zone", { time_zone: "Mars/Olympus" }],
      ["responsibility.ends_at", { responsibility: { ends_at: "2027-03-11T08:00Z" } }],
      ["responsibility.ends_at", { responsibility: { ends_at: "next year" } }],
      ["instructions", { instructions: " " }],
    ]) {
      const { status, message } = await owner.call("schedule.create", { ...wanted, ...wrong });
      assert.deepEqual([status, message.split(" ")[0]], [400, field]);
    }
    assert.deepEqual((await owner.ok("approval.list")).proposals, []);
  });

  it("ends when the run that made it is undone, confirmed or not", async () => {
    const { owner, wanted, show, daysOf } = await planner();
    const [pending, live] = [
      await owner.call("schedule.create", wanted),
      await owner.call("schedule.create", wanted),
    ];
    await confirm(live.data);
    await setClock("2027-03-11T09:00Z");
    for (const { run_id: run, data } of [pending, live]) {
      await owner.ok("undo", { run, reason: "Not wanted" });
      assert.equal((await show(data.id)).status, "cancelled");
    }
    await setClock("2027-03-12T09:00Z");
    assert.deepEqual([await daysOf(live.data.id), (await owner.ok("candidates")).proposals], [[11], []]);
  });

  it("is erased with its mount", async () => {
    const { owner, mount, active } = await planner();
    const id = await active({ instructions: "Count the quokkas." }, owner, { key: "count" });
    await setClock("2027-03-11T09:00Z");
    await owner.ok("schedule.refine", { id, title: "More quokkas" }, { key: "more" });
    assert.notDeepEqual(await server.tracesOf("quokka"), []);
    await owner.ok("agent.unmount", { mount });
    await setClock("2027-03-12T09:00Z");
    await owner.refused("NOT_FOUND", "schedule.show", { id });
    assert.deepEqual(await server.tracesOf("quokka"), []);
  });

  it("is made and steered with rip task", async () => {
    const { owner } = await planner();
    const me = user(server);
    const env = { TOKENRIP_API_KEY: owner.apiKey };
    writeFileSync(join(me.home, "duty.json"), '{"ongoing": true}');
    const asking = "task create --mount scout --instructions Report --responsibility-file duty.json".split(
      " ",
    );
    await me.refused("USAGE", asking, { env });
    const timing = ["--schedule", "on the 31st of every month", "--time-zone", "Asia/Tokyo"];
    const proposed = await me.ok([...asking, ...timing], { env });
    await confirm(proposed);
    const { stdout } = await me.rip(`task show ${proposed.id} --pretty`, { env });
    assert.match(stdout, /in Asia\/Tokyo\n {2}Wed 2027-03-31 09:00\n {2}Mon 2027-05-31 09:00/);
    for (const _ of ["once", "again"])
      assert.equal((await me.ok(`task pause ${proposed.id} --key hold`, { env })).status, "paused");
    assert.equal((await me.ok(`task refine ${proposed.id} --text More --append`, { env })).revision, 2);
  });
});
