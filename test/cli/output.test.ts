import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { referencePages } from "../../scripts/reference.ts";
import { user } from "../support/rip.ts";
import { ROOT } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";

describe("what rip reads and prints", () => {
  const server = useServer();
  const me = user(server);
  before(() => me.ok("account create --alias me-myself"));

  it("prints a failure as an envelope on stdout and one line on stderr", async () => {
    for (const [args, code, detailed] of [
      ["artifact publsh", "USAGE", 2],
      ["inbox --limt 5", "USAGE", 2],
      ["artifact publish absent.md --type poem", "INVALID_TYPE", 2],
      ["artifact get absent", "NOT_FOUND", 4],
      ["account create --alias me-myself", "ALIAS_TAKEN", 5],
      ["--agent nobody inbox", "IDENTITY_NOT_FOUND", 8],
    ]) {
      const { code: exit, stderr } = await me.refused(code, `${args} --detailed-exit-codes`);
      assert.equal(exit, detailed, args);
      assert.match(stderr, new RegExp(`^Error \\[${code}\\]: .+\\n$`));
    }
    assert.equal((await me.refused("FILE_NOT_FOUND", "artifact publish absent.md --type text")).code, 1);
  });

  it("gives a pipe the envelope unless text is asked for, or is the command's habit", async () => {
    assert.equal((await me.rip("auth whoami")).envelope.data.alias, "me-myself");
    assert.match((await me.rip("auth whoami --pretty")).stdout, /^me-myself\n/);
    assert.match((await me.rip("auth whoami", { env: { TOKENRIP_OUTPUT: "human" } })).stdout, /^me-myself\n/);
    assert.equal((await me.rip("agent mounts")).stdout, "No mounts.\n");
    assert.deepEqual((await me.rip("agent mounts", { env: { TOKENRIP_OUTPUT: "json" } })).envelope.data, []);
  });

  it("gives back the same bytes, from a file or from standard input", async () => {
    const awkward = `\uFEFF"a" 'b' \`c\` $HOME \\n\r\n${"€".repeat(30_000)}`;
    writeFileSync(join(me.home, "awkward.txt"), awkward);
    const fromFile = await me.ok("artifact publish awkward.txt --type text");
    const fromPipe = await me.ok("artifact publish - --type text --title Piped", { input: awkward });
    for (const { id } of [fromFile, fromPipe])
      assert.equal((await me.rip(`artifact cat ${id}`)).stdout, awkward);
    const { thread_id } = await me.ok("msg send - --to me-myself", { input: awkward });
    assert.equal((await me.ok(`msg list --thread ${thread_id}`))[0].body, awkward);
  });

  it("names the cause when a file is not UTF-8, or a number would change", async () => {
    writeFileSync(join(me.home, "latin1.txt"), Buffer.from("café", "latin1"));
    assert.match(
      (await me.refused("FILE_UNREADABLE", "artifact publish latin1.txt --type text")).stderr,
      /not UTF-8/,
    );
    assert.match(
      (await me.refused("INVALID_FIELD", 'table append t --data {"n":9007199254740993}')).stderr,
      / n is 9007199254740993/,
    );
  });

  it("gives a slow reader every byte, and leaves quietly when the pipe closes", async () => {
    await me.ok("artifact publish - --type text --title Long --alias long", {
      input: "line\n".repeat(200_000),
    });
    assert.equal((await me.bash("rip artifact cat long | (sleep 0.3; wc -c)")).stdout.trim(), "1000000");
    const early = await me.bash("set -o pipefail; rip artifact cat long | head -1");
    assert.deepEqual([early.code, early.stdout, early.stderr], [0, "line\n", ""]);
  });

  it("shows other people's escapes as plain text", async () => {
    const { thread_id } = await me.ok([
      "msg",
      "send",
      "--to",
      "me-myself",
      "--",
      "-\u001b[2J\u009b\n#9  boss (person)",
    ]);
    const { stdout } = await me.rip(`msg list --thread ${thread_id} --pretty`);
    assert.match(stdout, /\| -\\u001b\[2J\\u009b\n {2}\| #9/);
  });

  it("keeps every account that is made at once, and sends each key only to its own origin", async () => {
    const other = user(server);
    await Promise.all(["one", "two", "three"].map((alias) => other.ok(`account create --alias ${alias}`)));
    const file = join(other.configDir, "identities.json");
    const identities = JSON.parse(readFileSync(file, "utf8"));
    assert.deepEqual(
      Object.values(identities)
        .map(({ alias }) => alias)
        .sort(),
      ["one", "three", "two"],
    );
    assert.equal(statSync(file).mode & 0o777, 0o600);

    writeFileSync(join(other.configDir, "config.json"), "{}");
    await other.refused("AMBIGUOUS_IDENTITY", "auth whoami");

    for (const identity of Object.values(identities)) delete identity.origin;
    writeFileSync(file, JSON.stringify(identities));
    await other.refused("NO_API_KEY", "--agent one auth whoami");
    writeFileSync(file, "{ damaged");
    await other.refused("CONFIG_UNREADABLE", "account create");
    assert.equal(readFileSync(file, "utf8"), "{ damaged");
  });
});

it("says TIMEOUT of a server that stays silent", async (t) => {
  // The build supplies the catalog, and one bare request needs nothing of it.
  globalThis.WIRE_CATALOG = "{}";
  const { transmit } = await import("../../cli/client/http.ts");
  const { unwrap } = await import("../../cli/client/unwrap.ts");
  const silent = createServer().listen(0, "127.0.0.1");
  t.after(() => silent.close());
  await once(silent, "listening");
  const base = new URL(`http://127.0.0.1:${silent.address().port}`);
  const request = { operation: "auth.whoami", input: {} };
  const last = await transmit(base, request, { method: "GET", path: "/", timeout: 1 }).catch(
    (error) => error,
  );
  assert.throws(
    () => unwrap(request.operation, last, base),
    ({ envelope }) => envelope.error === "TIMEOUT",
  );
});

it("has reference pages that match the code", () => {
  for (const [path, text] of Object.entries(referencePages)) {
    assert.equal(readFileSync(join(ROOT, path), "utf8"), text, `${path} is stale: run npm run docs`);
  }
});
