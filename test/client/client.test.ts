import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, it } from "node:test";
import { createClient, RiplogError } from "riplog";
import { catalog } from "../../src/catalog.ts";
import { pagingOf } from "../../src/schema/paging.ts";
import { publisher } from "../mount/scene.ts";
import { useLossyProxy } from "../support/proxy.ts";
import { user } from "../support/rip.ts";
import { freePort, ROOT, scratch } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";

const note = (title) => ({ type: "markdown", title, content: title });

async function all(generator, pick = (each) => each) {
  const found = [];
  for await (const each of generator) found.push(pick(each));
  return found;
}

describe("the typed client", () => {
  const server = useServer();
  const proxy = useLossyProxy(server);
  const signedIn = async (url = server.url) => createClient({ url, apiKey: (await server.account()).apiKey });

  it("is installed from its tarball, type-checks with no other package, and runs", async () => {
    const [packing, project] = [scratch(), scratch()];
    // Without its scripts, since packing would otherwise build again under the other tests.
    const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    for (const path of manifest.files) cpSync(join(ROOT, path), join(packing, path), { recursive: true });
    writeFileSync(join(packing, "package.json"), JSON.stringify(manifest));
    mkdirSync(join(project, "node_modules/riplog"), { recursive: true });
    cpSync(join(import.meta.dirname, "consumer.ts"), join(project, "main.mts"));

    const { apiKey } = await server.account();
    const done = await user(server).bash(
      `set -e
      tar xzf "$(npm pack --silent --offline "${packing}")" --strip-components 1 -C node_modules/riplog
      test -f node_modules/riplog/docs/schema/v1/commands/inbox.json
      "${ROOT}/node_modules/.bin/tsc" --strict --module nodenext --target es2022 --skipDefaultLibCheck main.mts
      node main.mjs`,
      { cwd: project, env: { TOKENRIP_API_KEY: apiKey } },
    );
    assert.equal(done.code, 0, done.stdout + done.stderr);
    assert.deepEqual(JSON.parse(done.stdout), {
      titles: ["Typed"],
      text: "# Hello",
      watched: true,
      missing: true,
    });
  });

  it("retries a write whose answers are lost, and it is applied once", async () => {
    const rip = await signedIn(proxy.url);
    proxy.losing = 2;
    const { data } = await rip.call("artifact.publish", note("Once"));
    assert.equal(proxy.losing, 0);
    assert.deepEqual(await all(rip.items("artifact.list"), ({ id }) => id), [data.id]);
  });

  it("says when an outcome is unknown, and gives the key that settles it", async (t) => {
    const rip = await signedIn(proxy.url);
    proxy.losing = Number.POSITIVE_INFINITY;
    const { now } = Date;
    const hurried = t.mock.method(Date, "now", () => now() + hurried.mock.callCount() * 10_000);
    const error = await rip.call("artifact.publish", note("Unsure")).catch((error) => error);
    hurried.mock.restore();
    proxy.losing = 0;
    assert.equal(error.code, "OUTCOME_UNKNOWN");
    assert.doesNotMatch(error.envelope.fix, /rip request/);
    await rip.call("artifact.publish", note("Unsure"), { key: error.key });
    assert.deepEqual(await all(rip.items("artifact.list"), ({ title }) => title), ["Unsure"]);
  });

  it("throws every failure as a RiplogError with its envelope", async () => {
    const rip = await signedIn();
    const absent = createClient({ url: `http://127.0.0.1:${await freePort()}` });
    for (const [code, call] of [
      ["INVALID_FIELD", () => rip.call("artifact.publish", { titel: "" })],
      ["INVALID_FIELD", () => rip.call("artifact.get")],
      ["USAGE", () => rip.call("constructor")],
      ["USAGE", () => rip.items("auth.whoami").next()],
      ["USAGE", () => rip.items("task.email").next()],
      ["USAGE", () => rip.items("agent.message-result").next()],
      [
        "FILE_NOT_FOUND",
        () => rip.call("artifact.publish", note("File"), { file: join(scratch(), "absent") }),
      ],
      ["UNAUTHORIZED", () => rip.with({ apiKey: "wrong" }).watch().next()],
      ["NETWORK_ERROR", () => absent.call("health")],
      ["INVALID_SETTING", async () => createClient({ url: "localhost:7447" })],
    ]) {
      const error = await call().catch((error) => error);
      assert.ok(error instanceof RiplogError, `${call}: ${error}`);
      assert.deepEqual([error.code, error.envelope.error], [code, code], `${call}`);
    }
  });

  it("sends the environment's key to no server that is named in code", async (t) => {
    Object.assign(process.env, {
      TOKENRIP_API_URL: server.url,
      TOKENRIP_API_KEY: (await server.account()).apiKey,
    });
    t.after(() => delete process.env.TOKENRIP_API_URL && delete process.env.TOKENRIP_API_KEY);
    assert.ok((await createClient().call("auth.whoami")).ok);
    await assert.rejects(createClient({ url: proxy.url }).call("auth.whoami"), { code: "UNAUTHORIZED" });
  });

  it("writes in a run", async () => {
    const rip = await signedIn();
    const { run_id: run } = (await rip.call("run.start")).data;
    assert.equal((await rip.with({ run }).call("artifact.publish", note("In"))).run_id, run);
    assert.notEqual((await rip.call("artifact.publish", note("Out"))).run_id, run);
  });

  it("uploads bytes and files, also when answers are lost", async () => {
    const rip = await signedIn(proxy.url);
    const bytes = randomBytes(200_000).subarray(5);
    const path = join(scratch(), "noise.bin");
    writeFileSync(path, bytes);
    for (const file of [bytes, path]) {
      proxy.losing = 1;
      const input = { type: "file", title: "Noise", mimeType: "application/octet-stream" };
      const { data } = await rip.call("artifact.publish", input, { file });
      assert.deepEqual(await buffer(await rip.call("artifact.cat", { artifact: data.id })), bytes);
    }
  });

  it("pages through every kind of list, and gets what one large page holds", async () => {
    const rip = createClient({ url: server.url, apiKey: (await publisher(server)).apiKey });
    const schema = [{ name: "n", type: "number" }];
    await rip.call("artifact.publish", { type: "table", title: "Rows", alias: "rows", schema });
    const { id: thread } = (await rip.call("thread.create")).data;
    for (const n of [1, 2, 3]) {
      await rip.call("artifact.update", { artifact: "soul", type: "markdown", content: `${n}` });
      await rip.call("artifact.publish", note(`Paged ${n}`));
      await rip.call("folder.create", { slug: `folder-${n}` });
      await rip.call("table.append", { artifact: "rows", rows: [{ n }] });
      await rip.call("msg.send", { thread, body: `${n}` });
      await rip.call("thread.create");
      await rip.call("agent.mount", { imprintSlug: "scout", name: `mount-${n}` });
      await rip.call("agent.table-append", { mount: "scout:mount-1", table: "jobs", rows: [{ score: n }] });
    }
    for (const [name, input] of Object.entries({
      "artifact.list": {},
      "artifact.versions": { artifact: "soul" },
      "folder.list": {},
      "table.rows": { artifact: "rows" },
      "msg.list": { thread },
      "thread.list": {},
      "agent.mounts": {},
      "agent.table-rows": { mount: "scout:mount-1", table: "jobs" },
      search: { q: "paged" },
      audit: {},
      status: {},
    })) {
      const named = ({ id, thread_id, position }) => id ?? thread_id ?? position;
      const whole = await all(rip.items(name, { ...input, limit: 100 }), named);
      assert.ok(whole.length >= 3 && !whole.includes(undefined), name);
      assert.deepEqual(await all(rip.items(name, { ...input, limit: 2 }), named), whole, name);
    }
    assert.deepEqual(
      await all(rip.pages("msg.list", { thread, limit: 2 }), ({ data }) => data.length),
      [2, 1],
    );
  });

  it("can page every read that takes a limit and a place to begin", () => {
    const begins = ({ input }) => ["cursor", "after", "offset"].some((field) => field in input.properties);
    const lists = catalog.filter(
      (each) => each.kind === "read" && "limit" in each.input.properties && begins(each),
    );
    assert.deepEqual(
      lists.filter((each) => !pagingOf(each)).map(({ name }) => name),
      [],
    );
  });

  it("watches across a restart, misses and repeats nothing, and stops at a signal", async () => {
    const rip = await signedIn();
    const stop = new AbortController();
    const first = await rip.call("artifact.publish", note("Before"));
    const commits = rip.watch({ from: first.position - 1, own: true }, { signal: stop.signal });
    assert.equal((await commits.next()).value.position, first.position);
    await server.stop();
    await server.start();
    const second = await rip.call("artifact.publish", note("After"));
    assert.equal((await commits.next()).value.position, second.position);

    const waiting = [commits.next(), rip.call("inbox", { wait: 600 }, { signal: stop.signal })];
    stop.abort(new Error("Enough"));
    await Promise.all(waiting.map((each) => assert.rejects(each, /Enough/)));
  });
});
