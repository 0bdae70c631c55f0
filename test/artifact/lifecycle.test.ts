import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, describe, it } from "node:test";
import { Selection } from "../../readmodels/table/selection.ts";
import { user } from "../support/rip.ts";
import { ROOT } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";

const manifest = JSON.parse(readFileSync(`${ROOT}/examples/office-hours/manifest.json`, "utf8"));

describe("an artifact's life", () => {
  const server = useServer({ env: { RIPLOG_MAX_DIFF_BYTES: "1000" } });
  let owner;
  let other;
  before(async () => {
    owner = await server.account("owner");
    other = await server.account("other");
  });
  const publish = (fields, by = owner) =>
    by.ok("artifact.publish", { type: "markdown", title: "Note", content: "one", ...fields });
  const ids = (artifacts) => artifacts.map(({ id }) => id);

  it("patches only the fields given, adds no version, and frees the old alias", async () => {
    const { id: artifact, revision } = await publish({ alias: "old", metadata: { a: 1 } });
    const body = { alias: "new", description: "About", metadata: { b: 2 } };
    const { data } = await owner.http("PATCH", "/v0/artifacts/~owner/old", { body });
    assert.deepEqual(
      [data.title, data.alias, data.description, data.metadata, data.versionCount, data.revision],
      ["Note", "new", "About", { b: 2 }, 1, revision + 1],
    );
    assert.deepEqual(await server.eventsOf(() => owner.ok("artifact.patch", { artifact, ...body })), []);
    assert.equal((await owner.ok("artifact.patch", { artifact, description: "" })).description, null);
    await owner.refused("REVISION_CONFLICT", "artifact.patch", {
      artifact,
      title: "x",
      expectedRevision: revision,
    });
    await owner.refused("INVALID_FIELD", "artifact.patch", { artifact });
    await publish({ alias: "old" });
    await owner.refused("ALIAS_TAKEN", "artifact.patch", { artifact, alias: "old" });
    await owner.ok("artifact.patch", { artifact, visibility: "private" });
    await other.refused("NOT_FOUND", "artifact.get", { artifact });
  });

  it("keeps a table's schema, and separators out of its title, through a patch", async () => {
    const schema = [{ name: "a", type: "text" }];
    const { id } = await owner.ok("artifact.publish", { type: "table", title: "T", schema });
    const { title, metadata } = await owner.ok("artifact.patch", {
      artifact: id,
      title: "../x",
      metadata: {},
    });
    assert.deepEqual([title, metadata.schema[0].name], ["..／x", "a"]);
  });

  it("renames with an update in one commit, or does neither", async () => {
    await publish({ alias: "taken" });
    const { id: artifact } = await publish();
    await owner.refused("ALIAS_TAKEN", "artifact.update", { artifact, content: "two", alias: "taken" });
    const added = await owner.ok("artifact.update", { artifact, content: "two", title: "T", alias: "free" });
    assert.deepEqual([added.version, added.title, added.alias], [2, "T", "free"]);
  });

  it("lets one who merely has the link change nothing", async () => {
    const { id: artifact, currentVersionId: version } = await publish();
    await other.refused("FORBIDDEN", "artifact.patch", { artifact, title: "Mine" });
    await other.refused("FORBIDDEN", "artifact.delete-version", { artifact, version });
    await other.refused("FORBIDDEN", "version.redact", { id: version, reason: "No" });
    for (const verb of ["archive", "unarchive", "delete"])
      await other.refused("FORBIDDEN", `artifact.${verb}`, { artifact });
  });

  it("falls back to the version before a deleted one, and never reuses its number", async () => {
    const { id: artifact, currentVersionId: first } = await publish();
    const second = await owner.ok("artifact.update", { artifact, type: "html", content: "two" });
    await owner.ok("artifact.delete-version", { artifact, version: second.id });
    const { type, mimeType, currentVersionId, versionCount } = await owner.ok("artifact.get", { artifact });
    assert.deepEqual(
      [type, mimeType, currentVersionId, versionCount],
      ["markdown", "text/markdown", first, 1],
    );
    await owner.refused("LAST_VERSION", "artifact.delete-version", { artifact, version: first });
    assert.equal((await owner.ok("artifact.update", { artifact, content: "three" })).version, 3);
    assert.equal((await owner.ok("artifact.diff", { artifact })).baseVersion, 1);
  });

  it("keeps a redacted version in the history, empty and with its reason", async () => {
    const { id: artifact, currentVersionId: id } = await publish();
    await owner.ok("version.redact", { id, reason: "A password" });
    const [version] = await owner.ok("artifact.versions", { artifact });
    assert.deepEqual([version.id, version.sizeBytes, version.redactionReason], [id, 0, "A password"]);
    assert.equal(await owner.ok("artifact.cat", { artifact }), "");
  });

  it("answers a diff in the form that the Tokenrip CLI reads, and none where there can be none", async () => {
    const { id: artifact, currentVersionId: first } = await publish({ content: "a red fox" });
    const { id } = await owner.ok("artifact.update", { artifact, content: "a brown fox" });
    const { data } = await server.anonymous.http("GET", `/v0/artifacts/${artifact}/versions/${id}/diff`);
    assert.deepEqual(
      [data.baseVersion, data.payload.strategy, data.payload.stats],
      [1, "text", { added: 1, removed: 1 }],
    );
    assert.equal((await owner.ok("artifact.diff", { artifact, version: first })).payload, null);
    await owner.ok("artifact.update", { artifact, type: "chart", content: "{}" });
    assert.equal((await owner.ok("artifact.diff", { artifact })).payload, null);
    await owner.ok("artifact.update", { artifact, type: "text", content: "x".repeat(1001) });
    const { message } = await owner.refused("PAYLOAD_TOO_LARGE", "artifact.diff", { artifact, base: first });
    assert.match(message, /RIPLOG_MAX_DIFF_BYTES/);
  });

  it("leaves an archived artifact readable, and out of lists unless asked for", async () => {
    const lister = await server.account();
    const kept = await publish({}, lister);
    const { id: artifact } = await publish({}, lister);
    const form = { "content-type": "application/x-www-form-urlencoded" };
    await lister.http("POST", `/v0/artifacts/${artifact}/archive`, { headers: form });
    assert.equal((await other.ok("artifact.get", { artifact })).state, "archived");
    assert.deepEqual(ids(await lister.ok("artifact.list")), [kept.id]);
    assert.deepEqual(ids(await lister.ok("artifact.list", { archived: true })), [artifact]);
    assert.equal((await lister.ok("artifact.list", { include_archived: true })).length, 2);
    await lister.ok("artifact.unarchive", { artifact });
    assert.equal((await lister.ok("artifact.list")).length, 2);
  });

  it("pages through artifacts and stars of the same millisecond, each once", async () => {
    const lister = await server.account();
    const made = await Promise.all(Array.from({ length: 12 }, () => publish({ star: true }, lister)));
    for (const list of ["artifact.list", "artifact.starred"]) {
      const seen = [];
      do seen.push(...(await lister.ok(list, { limit: 4, cursor: seen.at(-1)?.nextCursor })));
      while (seen.at(-1).nextCursor);
      assert.deepEqual(ids(seen).sort(), ids(made).sort());
      await lister.refused("INVALID_FIELD", list, { cursor: "2027-02-31_x" });
    }
  });

  it("keeps stars to their account, and drops those that it can no longer read", async () => {
    const [hidden, gone, kept, dropped] = await Promise.all([publish(), publish(), publish(), publish()]);
    for (const { id } of [hidden, gone, kept, dropped]) await other.ok("artifact.star", { artifact: id });
    assert.deepEqual(await server.eventsOf(() => other.ok("artifact.star", { artifact: kept.id })), []);
    await owner.ok("artifact.patch", { artifact: hidden.id, visibility: "private" });
    await owner.ok("artifact.delete", { artifact: gone.id });
    for (const _twice of [1, 2]) await other.ok("artifact.unstar", { artifact: dropped.id });
    assert.deepEqual(ids(await other.ok("artifact.starred")), [kept.id]);
    assert.deepEqual(await owner.ok("artifact.starred"), []);
  });

  it("forks any version into an independent copy, no more open than its source", async () => {
    const source = await publish({ visibility: "public", alias: "source" });
    await owner.ok("artifact.update", { artifact: source.id, type: "html", content: "two" });
    const fork = await other.ok("artifact.fork", {
      artifact: "~owner/source",
      versionId: source.currentVersionId,
    });
    assert.deepEqual(
      [fork.ownerId, fork.type, fork.title, fork.alias, fork.visibility, fork.parentArtifactId],
      [other.id, "markdown", "Note", null, "link", source.id],
    );
    assert.equal(await other.ok("artifact.cat", { artifact: fork.id }), "one");
    const { id: artifact } = await publish({ visibility: "private" });
    assert.equal((await owner.ok("artifact.fork", { artifact })).visibility, "private");
    await other.refused("NOT_FOUND", "artifact.fork", { artifact });
  });

  it("forks a file with its media type, and keeps the bytes when the source is deleted", async () => {
    const bytes = Buffer.from([0x89, 0x50, 0, 0xff]);
    const body = new FormData();
    body.append("file", new Blob([bytes], { type: "image/png" }), "a.png");
    for (const field of Object.entries({ type: "file", title: "A", mimeType: "image/png" }))
      body.append(...field);
    const { id: artifact } = (await owner.http("POST", "/v0/artifacts", { body })).data;
    const fork = await other.ok("artifact.fork", { artifact });
    await owner.ok("artifact.delete", { artifact });
    assert.deepEqual([fork.type, fork.mimeType], ["file", "image/png"]);
    assert.deepEqual((await other.call("artifact.cat", { artifact: fork.id })).bytes, bytes);
  });

  it("forks a table of several chunks with its rules, and leaves nothing of a fork that is refused", async () => {
    const schema = [{ name: "n", type: "number", unique: true }];
    const { id: artifact } = await owner.ok("artifact.publish", {
      type: "table",
      title: "T",
      schema,
      strict: true,
    });
    await owner.ok("table.append", { artifact, rows: Array.from({ length: 600 }, (_, n) => ({ n })) });
    const countRows = () => server.sql("select count(*) from table_rows");
    const fork = await other.ok("artifact.fork", { artifact, alias: "copy" }, { key: "fork" });
    const stored = await countRows();
    assert.deepEqual(await other.ok("artifact.fork", { artifact, alias: "copy" }, { key: "fork" }), fork);
    await other.refused("ALIAS_TAKEN", "artifact.fork", { artifact, alias: "copy" });
    assert.deepEqual(await countRows(), stored);

    await owner.ok("artifact.delete", { artifact });
    assert.equal((await other.ok("artifact.get", { artifact: "copy" })).rowCount, 600);
    await other.refused("DUPLICATE_UNIQUE_VALUE", "table.append", { artifact: "copy", rows: [{ n: 599 }] });
  });

  it("refuses to fork a table whose unique value moves meanwhile, and would be copied twice", async (t) => {
    const schema = [{ name: "n", type: "number", unique: true }];
    const { id: artifact } = await owner.ok("artifact.publish", { type: "table", title: "T", schema });
    const rows = Array.from({ length: 500 }, (_, n) => ({ n }));
    const [first] = await owner.ok("table.append", { artifact, rows });
    const { beyond } = Selection.prototype;
    t.mock.method(Selection.prototype, "beyond", async function (cursor, ...rest) {
      if (cursor) {
        await owner.ok("table.delete", { artifact, row_ids: [first.id] });
        await owner.ok("table.append", { artifact, rows: [first.data] });
      }
      return beyond.call(this, cursor, ...rest);
    });
    await owner.refused("SOURCE_CHANGED", "artifact.fork", { artifact });
  });

  it("records provenance, without handing strangers the link to a parent", async () => {
    const parent = await publish({ alias: "parent" });
    const provenance = { parentArtifactId: "parent", inputReferences: ["https://example.com/a"] };
    const child = await publish({ ...provenance, visibility: "public" });
    assert.deepEqual(
      [child.parentArtifactId, child.inputReferences],
      [parent.id, provenance.inputReferences],
    );
    const { bytes } = await server.anonymous.call("artifact.get", { artifact: child.id });
    assert.deepEqual([bytes.includes(child.id), bytes.includes(parent.id)], [true, false]);
  });

  it("does in bulk what it may, says what failed, and refuses past the limit", async () => {
    const [mine, theirs] = [await publish({ alias: "twice" }), await publish({}, other)];
    const publicIds = [mine.id, "twice", theirs.id, "nothing"];
    const { succeeded, failed } = await owner.ok("artifact.bulk", { action: "delete", publicIds });
    assert.deepEqual(
      [succeeded, ...failed.map(({ publicId, error }) => [publicId, error])],
      [2, [theirs.id, "FORBIDDEN"], ["nothing", "NOT_FOUND"]],
    );
    await other.ok("artifact.get", { artifact: theirs.id });
    await owner.refused("INVALID_FIELD", "artifact.bulk", { action: "move", publicIds });
    await owner.refused("PAYLOAD_TOO_LARGE", "artifact.bulk", {
      action: "archive",
      publicIds: Array(201).fill("a"),
    });
  });

  it("counts the bytes of every version that is left", async () => {
    const counter = await server.account();
    const { id: artifact } = await publish({ content: "€" }, counter);
    await counter.ok("artifact.update", { artifact, content: "12345" });
    await counter.ok("artifact.publish", { type: "table", title: "T" });
    const { artifactCount, totalBytes, countsByType, bytesByType } = await counter.ok("artifact.stats");
    assert.deepEqual(
      [artifactCount, totalBytes, countsByType, bytesByType],
      [2, 8, { markdown: 1, table: 1 }, { markdown: 8, table: 0 }],
    );
  });

  it("refuses to delete what an agent or a mount is made of, by any route", async () => {
    await owner.ok("folder.create", { slug: "brains" });
    const soul = await publish({ alias: "office-hours-soul", folder: "brains" });
    await owner.ok("agent.publish", { manifest });
    const { mountContext, layers } = await owner.ok("agent.load", { agent: "office-hours" });
    const parts = [soul.id, mountContext.alias, layers.shared.tables[0].artifactId];
    for (const artifact of parts) await owner.refused("ARTIFACT_IN_USE", "artifact.delete", { artifact });
    assert.equal((await owner.ok("artifact.bulk", { action: "delete", publicIds: parts })).succeeded, 0);
    const { blockers } = await owner.ok("explain", {
      subject: `artifact:${soul.id}`,
      action: "artifact.delete",
    });
    assert.match(blockers.join(), /the agent office-hours/);
    await owner.ok("agent.publish", { manifest: { ...manifest, slug: "twin" } });
    await owner.ok("agent.delete", { agent: "office-hours" });
    await owner.ok("artifact.patch", { artifact: soul.id, folderId: "brains" });
    await owner.refused("ARTIFACT_IN_USE", "folder.delete", { folder: "brains", mode: "delete" });
    await owner.ok("version.redact", { id: soul.currentVersionId, reason: "A password" });
    await owner.ok("agent.load", { agent: "twin" });
  });

  it("is lived through the CLI, where a dry run sends nothing", async () => {
    const { ok, rip } = user(server);
    await ok("account create --alias typist");
    await ok("folder create notes");
    const publishing = "artifact publish - --type text --alias cli --folder notes --star --refs a,b";
    const { url, starred, folder, inputReferences } = await ok(publishing, { input: "a red fox" });
    assert.deepEqual([starred, folder.slug, inputReferences], [true, "notes", ["a", "b"]]);
    const { id } = await ok(`artifact update ${url} - --title Fox`, { input: "a brown fox" });
    assert.match((await rip("artifact diff cli --pretty")).stdout, /a \[-red-\]\{\+brown\+\} fox/);

    const { position } = server;
    for (const words of [
      publishing,
      "artifact update cli -",
      "artifact delete cli",
      `artifact delete-version cli ${id}`,
    ])
      assert.equal((await ok(`${words} --dry-run`, { input: "x" })).dryRun, true);
    assert.equal(server.position, position);

    assert.equal((await ok("artifact move cli --unfiled")).folder_id, null);
    assert.equal((await ok(`redact version ${id} --reason leak`)).redacted, true);
    assert.equal((await ok("artifact bulk delete --ids -", { input: `${url}\r\n` })).succeeded, 1);
  });
});
