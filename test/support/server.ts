import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import sql, { raw } from "sql-template-tag";
import { serve } from "../../src/serve.ts";
import { caller, newAccount } from "./api.ts";
import { answerMisfits, eventMisfits } from "./schemas.ts";
import { newStore } from "./store.ts";

/** Every door goes through the engine's `call`, so this sees the answers to clients that a test does not look into. */
function noteMisfits(engine, misfits) {
  const call = engine.call.bind(engine);
  engine.call = async (...given) => {
    const answer = await call(...given);
    if ("ok" in answer)
      for (const each of answerMisfits(JSON.parse(JSON.stringify(answer)))) misfits.add(each);
    return answer;
  };
}

/** A server in this process, whose clock a test can move. Nothing runs until `start`. */
export function testServer({ store, env = {}, clock = () => Date.now() } = {}) {
  let running;
  let skewMs = 0;
  const misfits = new Set();
  const urlOf = () => running.url;
  const server = {
    /** Its environment, once it has been started. Give it to another server to share the store. */
    env: undefined,
    anonymous: caller(urlOf),
    get url() {
      return running.url;
    },
    get setupUrl() {
      return running.setupUrl;
    },
    get engine() {
      return running.engine;
    },
    get bus() {
      return running.bus;
    },
    get admin() {
      return caller(urlOf, running.storeToken);
    },
    get position() {
      return running.engine.store.present.head.position;
    },
    account: (alias) => newAccount(urlOf, alias),
    sql: (text) => running.engine.store.db.query(raw(text)),
    /** Moves the server's clock on, and resolves when the chores that fell due are done. */
    advanceClock(ms) {
      skewMs += ms;
      return running.engine.chores.runAll();
    },
    /** The log as `rip log export` gives it. */
    async commits() {
      const lines = (await server.admin.ok("log.export")).split("\n").filter(Boolean);
      return lines.map((line) => JSON.parse(line));
    },
    /** The tables and files of the store in which `text` occurs. */
    async tracesOf(text) {
      const tables = await server.sql(
        "select schemaname || '.' || tablename as name from pg_tables where schemaname like 'riplog%'",
      );
      const traces = [];
      for (const { name } of tables) {
        const holding = sql`select from ${raw(name)} as whole where strpos(lower(whole::text), lower(${text})) > 0`;
        if ((await running.engine.store.db.query(holding)).length > 0) traces.push(name);
      }
      const files = readdirSync(server.env.RIPLOG_DATA_DIR, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && !entry.parentPath.includes("pglite"))
        .map((entry) => join(entry.parentPath, entry.name));
      return [...traces, ...files.filter((file) => readFileSync(file).includes(text))];
    },
    /** The types of the events that `act` causes. */
    async eventsOf(act) {
      const from = server.position;
      await act();
      const { attempts } = await server.admin.ok("audit", { limit: 1000 });
      const caused = attempts.filter(({ position }) => position > from).reverse();
      return caused.flatMap(({ events }) => events.map(({ type }) => type));
    },
    /** Starts it again on the same store and port, after a `stop`. */
    async start() {
      server.env ??= { ...(env.RIPLOG_DATA_DIR ? {} : await newStore(store)), ...env };
      const port = running ? new URL(running.url).port : "0";
      running = await serve({ port }, server.env, () => new Date(clock() + skewMs).toISOString());
      noteMisfits(running.engine, misfits);
      return server;
    },
    stop: () => running.close(),
    /** The chain must hold, the read models must equal a replay, and each answer and event must fit its schema. */
    async verify() {
      await server.admin.ok("log.verify");
      await server.admin.ok("projections.verify");
      const events = (await server.commits()).flatMap(({ events }) => events);
      assert.deepEqual([...new Set([...misfits, ...events.flatMap(eventMisfits)])], []);
    },
  };
  return server;
}

/** A server for the tests of one suite. Whatever they did, the store must verify afterwards. */
export function useServer(options) {
  const server = testServer(options);
  before(() => server.start());
  after(() => server.verify().finally(server.stop));
  return server;
}
