import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { before, describe, it } from "node:test";
import { useServer } from "../support/server.ts";

describe("artifacts and their versions", () => {
  const server = useServer({ env: { RIPLOG_MAX_TEXT_BYTES: "1000000" } });
  const note = (fields) => ({ type: "markdown", title: "Note", content: "# One", ...fields });
  const blobs = () =>
    readdirSync(server.env.RIPLOG_DATA_DIR, { recursive: true }).filter((name) => /^blobs.*-/.test(name));
  let owner;
  before(async () => {
    owner = await server.account("owner");
  });

  it("publishes on the wire form that the Tokenrip CLI reads", async () => {
    const { status, data } = await owner.http("POST", "/v0/artifacts", { body: note({ alias: "wire" }) });
    assert.equal(status, 200);
    assert.equal(data.publicId, data.id);
    assert.equal(data.url, `${server.url}/s/${data.id}`);
    assert.equal(data.mimeType, "text/markdown");
    for (const path of ["wire", data.id, "~owner/wire", "~owner%2Fwire"]) {
      assert.equal(`${(await owner.http("GET", `/v0/artifacts/${path}/content`)).bytes}`, "# One");
    }
  });

  it("keeps every version, and serves the newest unless told", async () => {
    const { id, currentVersionId: first } = await owner.ok("artifact.publish", note());
    const events = await server.eventsOf(() =>
      owner.ok("artifact.update", { artifact: id, content: "# Two" }),
    );
    assert.deepEqual(events, ["artifact.version_added"]);
    assert.equal(await owner.ok("artifact.cat", { artifact: id }), "# Two");
    assert.equal(await owner.ok("artifact.cat", { artifact: id, version: first }), "# One");
    const versions = await owner.ok("artifact.versions", { artifact: id });
    assert.deepEqual(
      versions.map(({ version, createdByAlias }) => [version, createdByAlias]),
      [
        [2, "owner"],
        [1, "owner"],
      ],
    );
  });

  it("does not serve one artifact's version through another", async () => {
    const secret = await owner.ok("artifact.publish", note({ visibility: "private" }));
    const open = await owner.ok("artifact.publish", note());
    await server.anonymous.refused("NOT_FOUND", "artifact.cat", {
      artifact: open.id,
      version: secret.currentVersionId,
    });
  });

  it("lets exactly one of many racing updates through at an expected revision", async () => {
    const { id, revision } = await owner.ok("artifact.publish", note());
    const update = (n) =>
      owner.call("artifact.update", { artifact: id, content: `${n}`, expectedRevision: revision });
    const answers = await Promise.all(Array.from({ length: 10 }, (_, n) => update(n)));
    assert.equal(answers.filter(({ ok }) => ok).length, 1);
    for (const { status, error, current_revision } of answers.filter(({ ok }) => !ok)) {
      assert.deepEqual([status, error, current_revision], [409, "REVISION_CONFLICT", revision + 1]);
    }
  });

  it("gives an alias to exactly one of many racing publishes, and to each owner apart", async () => {
    const answers = await Promise.all(
      Array.from({ length: 10 }, () => owner.call("artifact.publish", note({ alias: "one" }))),
    );
    assert.deepEqual(answers.map(({ error }) => error).sort(), [...Array(9).fill("ALIAS_TAKEN"), undefined]);
    await (await server.account()).ok("artifact.publish", note({ alias: "one" }));
  });

  it("refuses aliases that could be taken for something else", async () => {
    for (const alias of ["status", "bulk", "a/b", "~a", "_a", "550E8400-E29B-41D4-A716-446655440000"]) {
      const { details } = await owner.refused("INVALID_FIELD", "artifact.publish", note({ alias }));
      assert.deepEqual(details[0].path, ["alias"]);
    }
  });

  it("stores large text as a blob, and leaves none behind when the command is refused", async () => {
    const content = "€".repeat(100_000);
    await owner.ok("artifact.publish", note({ content, alias: "large" }));
    assert.equal(await owner.ok("artifact.cat", { artifact: "large" }), content);
    const kept = blobs();
    assert.equal(kept.length, 1);
    await owner.refused("ALIAS_TAKEN", "artifact.publish", note({ content, alias: "large" }));
    assert.deepEqual(blobs(), kept);
  });

  it("names the limit that text is past", async () => {
    for (const length of [1_000_001, 7_000_000]) {
      const { message } = await owner.refused(
        "PAYLOAD_TOO_LARGE",
        "artifact.publish",
        note({ content: "a".repeat(length) }),
      );
      assert.match(message, /1000000.*RIPLOG_MAX_TEXT_BYTES/);
    }
  });

  it("serves HTML so that it cannot run as a page of the server's", async () => {
    const { id } = await owner.ok("artifact.publish", note({ type: "html", content: "<script>1</script>" }));
    const { headers } = await server.anonymous.call("artifact.cat", { artifact: id });
    assert.match(headers.get("content-security-policy"), /^sandbox/);
    assert.equal(headers.get("x-content-type-options"), "nosniff");
  });

  it("keeps control characters out of titles, and separators out of a table's", async () => {
    assert.equal((await owner.ok("artifact.publish", note({ title: "a\u001b[2J\nb" }))).title, "a[2J b");
    assert.equal((await owner.ok("artifact.publish", { type: "table", title: "../x" })).title, "..／x");
  });

  it("lists the caller's own, most recently changed first", async () => {
    const lister = await server.account();
    const first = await lister.ok("artifact.publish", note());
    await server.advanceClock(7_200_000);
    const second = await lister.ok("artifact.publish", note({ type: "text" }));
    const listed = async (filter) => (await lister.ok("artifact.list", filter)).map(({ id }) => id);
    assert.deepEqual(await listed(), [second.id, first.id]);
    assert.deepEqual(await listed({ type: "markdown" }), [first.id]);
    assert.deepEqual(await listed({ since: "1h" }), [second.id]);
  });
});
