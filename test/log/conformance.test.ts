import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, afterEach, before, beforeEach, it } from "node:test";
import sql from "sql-template-tag";
import { runSteps } from "../../src/db/steps.ts";
import { chainHash, tipAfter } from "../../src/log/chain.ts";
import { insertCommits } from "../../src/log/commits.ts";
import { eventStoreLog } from "../../src/log/eventstore/log.ts";
import { GENESIS, HeadMoved, moveHead, readHead } from "../../src/log/head.ts";
import { sqlLog } from "../../src/log/sql-log.ts";
import { locationOf } from "../../src/settings.ts";
import { openStore } from "../../src/store/open.ts";
import { insertContent } from "../../src/vault/vault.ts";
import { startEventStore } from "../support/eventstore.ts";
import { eventually } from "../support/scratch.ts";
import { describeEachStore, newStore } from "../support/store.ts";

const event = (n) => ({ type: "run.started", v: 1, data: { z: n, a: ["é😀", null] }, seal: randomUUID() });

/** A batch on top of `from`, with a commit for each of `fields`. */
function batchOn(from, fields = [{}]) {
  let to = from;
  const commits = fields.map((given) => {
    const commit = {
      position: to.position + 1,
      occurred_at: "2027-01-01T00:00:00.000Z",
      run_id: randomUUID(),
      actor: "cli",
      account_id: null,
      command: "run.start",
      subjects: { "run:z": null, "run:a": "rip1owner" },
      events: [event(0)],
      ...given,
    };
    const link = { commit, hash: chainHash(to.hash, commit) };
    to = { ...to, ...tipAfter(to, link) };
    return link;
  });
  const entries = [{ salt: "salt", value: { body: "what somebody wrote" } }];
  return {
    after: from,
    to,
    links: commits,
    vault: insertContent(commits.map((link) => ({ ...link, entries }))),
    steps: [[moveHead(from, to), insertCommits(commits)]],
  };
}

const hashesOf = (...batches) => batches.flatMap(({ links }) => links.map(({ hash }) => hash));

/** What every `EventLog` must do. `extra` declares what only one kind must. */
function conformance(kind, openLog, extra = () => {}) {
  let store;
  const subject = {
    async read(from = GENESIS) {
      const links = [];
      for await (const page of subject.log.read(from)) links.push(...page);
      return links;
    },
    append: (batch) => subject.log.append(subject.db, batch),
    vault: async () =>
      (await subject.db.query(sql`select hash from vault order by position`)).map(({ hash }) => hash),
  };
  const { read, append, vault } = subject;
  before(async () => {
    store = await openStore(locationOf(await newStore(kind)), "server", console);
    subject.db = store.db;
  });
  after(() => store.close());
  beforeEach(async () => {
    await store.db.query(sql`truncate commits, vault, staged`);
    await store.db.query(sql`update head set position = 0, records = 0, hash = ${GENESIS.hash}`);
    subject.start = await readHead(store.db);
    subject.logId = randomUUID();
    subject.log = openLog(store.db, subject.logId);
  });
  afterEach(() => subject.log.close());

  it("is empty at first", async () => {
    assert.deepEqual(await read(), []);
  });

  it("gives back every kind of commit as it was appended", async () => {
    const batch = batchOn(subject.start, [
      { events: [event(1), { type: "run.ended", v: 2, data: {} }, event(2)], key: "key", receipt: "seal" },
      { events: [], error: "FORBIDDEN", count: 3 },
      { events: [] },
    ]);
    await append(batch);
    const links = await read();
    assert.deepEqual(links, batch.links);
    assert.equal(chainHash(GENESIS.hash, links[0].commit), links[0].hash);
    assert.deepEqual(await readHead(store.db), batch.to);
    assert.deepEqual(await vault(), hashesOf(batch));
  });

  it("reads on from any commit, in whole commits however long they are", async () => {
    const events = (length) => ({ events: Array.from({ length }, (_, n) => event(n)) });
    const first = batchOn(subject.start, [events(2), events(1100)]);
    const second = batchOn(first.to, Array(250).fill(events(3)));
    await append(first);
    await append(second);
    assert.deepEqual(await read(), [...first.links, ...second.links]);
    assert.deepEqual(await read(first.to), second.links);
    assert.deepEqual(await read(second.to), []);
  });

  it("refuses to read after a commit that it does not hold", async () => {
    const batch = batchOn(subject.start);
    await assert.rejects(read(batch.to), { code: "STORE_MISMATCH" });
    await append(batch);
    await assert.rejects(read(batchOn(batch.to).to), { code: "STORE_MISMATCH" });
    await assert.rejects(read(batchOn(subject.start).to), { code: "STORE_MISMATCH" });
  });

  it("takes one of the batches that race for a position, and keeps no content of the others", async () => {
    const rivals = [1, 2, 3].map((length) => batchOn(subject.start, Array(length).fill({})));
    const results = await Promise.allSettled(rivals.map(append));
    const winner = rivals[results.findIndex(({ status }) => status === "fulfilled")];
    assert.equal(results.filter(({ reason }) => reason instanceof HeadMoved).length, 2);
    const next = batchOn(winner.to);
    await append(next);
    assert.deepEqual(await read(), [...winner.links, ...next.links]);
    assert.deepEqual(await vault(), hashesOf(winner, next));
  });

  it("does not take a batch twice", async () => {
    const batch = batchOn(subject.start);
    await append(batch);
    await assert.rejects(append(batch), HeadMoved);
    const next = batchOn(batch.to);
    await append(next);
    assert.deepEqual(await read(), [...batch.links, ...next.links]);
    assert.deepEqual(await vault(), hashesOf(batch, next));
  });

  it("lets nothing in when a step fails", async () => {
    const failing = batchOn(subject.start);
    failing.steps.push([sql`select 1 / 0`]);
    await assert.rejects(append(failing), { code: "22012" });
    assert.deepEqual(await read(), []);
    const batch = batchOn(subject.start);
    await append(batch);
    assert.deepEqual(await vault(), hashesOf(batch));
  });

  // A writer takes the lock only where other processes can write.
  if (kind === "postgres") {
    it("joins a transaction that holds the head's lock", async () => {
      const batch = batchOn(subject.start);
      await store.db.transaction(async (inside) => {
        await readHead(inside, { lock: true });
        await subject.log.append(inside, batch);
        assert.equal((await readHead(store.db)).position, 0);
      });
      assert.deepEqual(await read(), batch.links);
      assert.deepEqual(await readHead(store.db), batch.to);
    });
  }

  extra(subject);
}

/** What holds of any event store, with no fault made in it. */
function apartFromSql(subject) {
  const { read, append, vault } = subject;
  /** Appends, and then loses the transaction as a crash would. */
  const appendAndCrash = async (batch) => {
    const doomed = {
      transaction: (work) =>
        subject.db.transaction((inside) => work(inside).then(() => assert.fail("crash"))),
    };
    await assert.rejects(subject.log.append(doomed, batch), { code: "OUTCOME_UNKNOWN" });
    assert.equal((await readHead(subject.db)).position, batch.after.position);
  };

  it("is fenced by the stream when that is ahead of the head, and keeps the content that it names", async () => {
    const crashed = batchOn(subject.start, [{}, {}]);
    await appendAndCrash(crashed);
    await assert.rejects(append(batchOn(subject.start)), HeadMoved);
    assert.deepEqual(await read(), crashed.links);
    await runSteps(subject.db, crashed.steps);
    const next = batchOn(crashed.to);
    await append(next);
    assert.deepEqual(await vault(), hashesOf(crashed, next));
  });

  it("knows a batch that is sent again, and doubles neither its events nor its content", async () => {
    const batch = batchOn(subject.start, [{}, {}]);
    await appendAndCrash(batch);
    await append(batch);
    assert.deepEqual(await read(), batch.links);
    assert.deepEqual(await vault(), hashesOf(batch));
  });

  it("refuses more than 1 MiB before it stores anything, and takes a little less", async () => {
    const sized = (bytes) => batchOn(subject.start, [{ events: [event("é".repeat(bytes / 2))] }]);
    await assert.rejects(append(sized(1024 * 1024)), { code: "PAYLOAD_TOO_LARGE" });
    assert.deepEqual([await read(), await vault()], [[], []]);
    await append(sized(1023 * 1024));
    assert.equal((await read()).length, 1);
  });
}

describeEachStore("the SQL log", (kind) => conformance(kind, sqlLog));

describeEachStore("the event-store log against a stand-in server", (kind) => {
  let standIn;
  before(async () => {
    standIn = await startEventStore();
  });
  after(() => standIn.stop());
  const open = (db, logId, options = "") => eventStoreLog(standIn.url + options, logId, db);

  conformance(kind, open, (subject) => {
    const { read, append, vault } = subject;
    apartFromSql(subject);
    const beImpatient = () => {
      subject.log = open(subject.db, subject.logId, "&defaultDeadline=1000");
    };

    for (const faults of [
      ["lose reply"],
      ["drop"],
      ["lose reply", "drop"],
      ["lose reply", "deny"],
      ["mute"],
    ]) {
      it(`appends once through the faults: ${faults.join(", ")}`, async () => {
        if (faults.includes("mute")) beImpatient();
        const batch = batchOn(subject.start, [{}, {}]);
        standIn.faults.append.push(...faults);
        await append(batch);
        assert.deepEqual(standIn.faults.append, []);
        assert.deepEqual(await read(), batch.links);
        assert.deepEqual(await readHead(subject.db), batch.to);
      });
    }

    it("has the content durable by the time that the event store is asked", async () => {
      const batch = batchOn(subject.start);
      standIn.faults.append.push("deny");
      await assert.rejects(append(batch), { code: "UNAVAILABLE" });
      assert.deepEqual([await read(), await vault()], [[], hashesOf(batch)]);
    });

    it("keeps the content of an append of unknown outcome, which may yet arrive", async () => {
      const late = batchOn(subject.start);
      standIn.faults.append.push("delay", "drop", () => void standIn.delayed.pop()());
      await assert.rejects(append(late), { code: "OUTCOME_UNKNOWN" });
      await assert.rejects(append(batchOn(subject.start)), HeadMoved);
      assert.deepEqual(await read(), late.links);
      assert.ok((await vault()).includes(late.links[0].hash));
    });

    it("sweeps the content of such an append once another has taken its position", async () => {
      standIn.faults.append.push("delay", "drop");
      await assert.rejects(append(batchOn(subject.start, [{}, {}, {}])), { code: "OUTCOME_UNKNOWN" });
      const winner = batchOn(subject.start);
      await append(winner);
      standIn.delayed.pop()();
      assert.deepEqual([await read(), await vault()], [winner.links, hashesOf(winner)]);
    });

    it("finds by reading back that another batch took the position", async () => {
      standIn.faults.append.push("delay", "drop", "drop", () => void standIn.delayed.pop()());
      await assert.rejects(append(batchOn(subject.start)), { code: "OUTCOME_UNKNOWN" });
      await assert.rejects(append(batchOn(subject.start)), HeadMoved);
    });

    it("gives up a read that stalls, and leaves no call open", async () => {
      await append(batchOn(subject.start, Array(600).fill({})));
      for await (const _ of subject.log.read(GENESIS)) break;
      beImpatient();
      standIn.faults.read.push("stall");
      await assert.rejects(read(), { code: "UNAVAILABLE", message: /no answer in 1000 ms/ });
      await eventually(() => standIn.openReads === 0, "the reads to end", 10_000);
    });
  });
});

const realUrl = process.env.RIPLOG_EVENTSTORE_URL;
if (realUrl) {
  describeEachStore("the event-store log against the server at RIPLOG_EVENTSTORE_URL", (kind) =>
    conformance(kind, (db, logId) => eventStoreLog(realUrl, logId, db), apartFromSql),
  );
}
