import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { useServer } from "../support/server.ts";

describe("writing a table's rows", () => {
  const server = useServer({ env: { RIPLOG_MAX_ROW_BYTES: "10000" } });
  const slug = { name: "slug", type: "text", unique: true };
  let owner;
  let other;
  before(async () => {
    [owner, other] = [await server.account(), await server.account()];
  });

  async function newTable(schema = [slug], fields = {}) {
    const { id } = await owner.ok("artifact.publish", { type: "table", title: "T", schema, ...fields });
    return {
      artifact: id,
      append: (rows, upsertOn) => owner.ok("table.append", { artifact: id, rows, upsertOn }),
      data: async () => (await owner.ok("table.rows", { artifact: id })).rows.map((row) => row.data),
    };
  }

  it("answers on the wire form that the Tokenrip CLI uses", async () => {
    const { artifact } = await newTable([{ name: "n", type: "number" }]);
    const path = `/v0/artifacts/${artifact}/rows`;
    const [low, high] = (await owner.http("POST", path, { body: { rows: [{ n: 6 }, { n: 10 }] } })).data;
    const updated = await owner.http("PUT", `${path}/${high.id}`, { body: { data: { note: "x" } } });
    assert.deepEqual([updated.data.data, updated.data.revision], [{ n: 10, note: "x" }, 2]);
    const page = await server.anonymous.http("GET", `${path}?filter.n%5Bgte%5D=7&fields=n&include_total=1`);
    assert.deepEqual([page.data.rows.map((row) => row.data), page.data.total], [[{ n: 10 }], 1]);
    assert.equal((await owner.http("DELETE", path, { body: { row_ids: [low.id] } })).data.deleted, 1);
    const { metadata, rowCount } = await owner.ok("artifact.get", { artifact });
    assert.deepEqual(metadata.schema[1], { name: "note", type: "text", position: 1 });
    assert.equal(rowCount, 1);
  });

  it("refuses, in a strict table, unknown columns and wrong types, and writes nothing", async () => {
    const types = ["text", "number", "date", "boolean", "url"].map((type) => ({ name: type, type }));
    const { artifact, append, data } = await newTable(
      [...types, { name: "enum", type: "enum", values: ["a"] }],
      { strict: true },
    );
    const good = {
      text: "x",
      number: 1,
      date: "2024-02-29",
      boolean: true,
      url: "https://a.example",
      enum: "a",
    };
    const bad = { text: 1, number: "1", date: "2023-02-29", boolean: "yes", url: "a b", enum: "b" };
    for (const [name, value] of Object.entries(bad)) {
      const rows = [good, { [name]: value }];
      const { message } = await owner.refused("INVALID_VALUE", "table.append", { artifact, rows });
      assert.match(message, new RegExp(`^rows\\[1\\]\\.${name} must be`));
    }
    await owner.refused("UNKNOWN_COLUMN", "table.append", { artifact, rows: [{ typo: 1 }] });
    await append([good]);
    assert.deepEqual(await data(), [good]);
  });

  it("refuses by name what it could not store exactly", async () => {
    const { artifact, data } = await newTable();
    for (const row of ['{"n":9007199254740993}', '{"a\\u0000":"\\ud83d"}']) {
      const answer = await owner.http("POST", `/v0/artifacts/${artifact}/rows`, {
        body: `{"rows":[${row}]}`,
      });
      assert.deepEqual([answer.status, answer.message.slice(0, 7)], [400, "rows[0]"]);
    }
    await owner.refused("PAYLOAD_TOO_LARGE", "table.append", { artifact, rows: Array(1001).fill({}) });
    assert.deepEqual(await data(), []);
  });

  it("keeps a unique value unique within an append, across appends and through updates", async () => {
    const { artifact, append } = await newTable();
    const long = "é".repeat(3000);
    const [a, b] = await append([
      { slug: "a" },
      { slug: "b" },
      {},
      { slug: null },
      { slug: `${long}1` },
      { slug: `${long}2` },
    ]);
    for (const rows of [[{ slug: "a" }], [{ slug: "c" }, { slug: "c" }], [{ slug: `${long}1` }]]) {
      const { status } = await owner.refused("DUPLICATE_UNIQUE_VALUE", "table.append", { artifact, rows });
      assert.equal(status, 409);
    }
    await owner.refused("INVALID_VALUE", "table.append", { artifact, rows: [{ slug: {} }] });
    await owner.refused("DUPLICATE_UNIQUE_VALUE", "table.update", {
      artifact,
      row: b.id,
      data: { slug: "a" },
    });
    await owner.ok("table.update", { artifact, row: b.id, data: { slug: "b", n: 1 } });
    await owner.ok("table.update", { artifact, row: b.id, data: { slug: "d" } });
    await owner.ok("table.delete", { artifact, row_ids: [a.id] });
    assert.equal((await append([{ slug: "a" }, { slug: "b" }])).length, 2);
  });

  it("answers cells in the order of the columns", async () => {
    const { append, data } = await newTable([slug, { name: "a", type: "text" }]);
    await append([{ b: "3", a: "2", slug: "1" }]);
    assert.deepEqual(Object.keys((await data())[0]), ["slug", "a", "b"]);
  });

  it("never takes two long ids for one, where a number column would round them", async () => {
    const { artifact, append, data } = await newTable([{ name: "id", type: "number", unique: true }]);
    await append([{ id: "0075.0", who: "first" }]);
    await append([{ id: 75, who: "second" }], "id");
    const rows = [{ id: "1234567890123456788" }, { id: "1234567890123456789" }];
    await owner.refused("INVALID_VALUE", "table.append", { artifact, rows, upsertOn: "id" });
    assert.deepEqual(await data(), [{ id: 75, who: "second" }]);
  });

  it("upserts atomically, and logs which row was hit but not its value", async () => {
    const { artifact, append, data } = await newTable();
    const racing = Array.from({ length: 20 }, (_, at) =>
      append([{ slug: "hidden-slug", [`c${at}`]: "x" }], "slug"),
    );
    const ids = new Set((await Promise.all(racing)).map(([row]) => row.id));
    assert.equal(ids.size, 1);
    assert.equal(Object.keys((await data())[0]).length, 21);
    const events = await server.eventsOf(() =>
      append(
        [
          { slug: "n", c1: "1" },
          { slug: "n", c2: "2" },
        ],
        "slug",
      ),
    );
    assert.deepEqual(events, ["table.row_appended", "table.row_updated"]);
    assert.deepEqual((await data())[1], { slug: "n", c1: "1", c2: "2" });
    assert.ok(!(await server.tracesOf("hidden-slug")).includes("riplog.commits"));
    await owner.refused("INVALID_FIELD", "table.append", { artifact, rows: [{ c1: "1" }], upsertOn: "c1" });
    await owner.refused("INVALID_FIELD", "table.append", { artifact, rows: [{ c1: "1" }], upsertOn: "slug" });
  });

  it("updates only a live row of that table, at the expected revision, within the size limit", async () => {
    const [{ artifact, append }, elsewhere] = [await newTable(), await newTable()];
    const [{ id: row }] = await append([{ a: "x".repeat(6000) }]);
    await owner.refused("PAYLOAD_TOO_LARGE", "table.update", {
      artifact,
      row,
      data: { b: "x".repeat(6000) },
    });
    await owner.ok("table.update", { artifact, row, data: { a: "1" }, expectedRevision: 1 });
    await owner.refused("REVISION_CONFLICT", "table.update", {
      artifact,
      row,
      data: {},
      expectedRevision: 1,
    });
    await other.refused("FORBIDDEN", "table.update", { artifact, row, data: {} });
    await other.refused("FORBIDDEN", "table.delete", { artifact, row_ids: [row] });
    await owner.refused("NOT_FOUND", "table.update", { artifact: elsewhere.artifact, row, data: {} });
    await owner.refused("NOT_FOUND", "table.delete", { artifact: elsewhere.artifact, row_ids: [row] });
    assert.equal((await owner.ok("table.delete", { artifact, row_ids: [row, row] })).deleted, 1);
    assert.equal((await owner.ok("table.delete", { artifact, row_ids: [row] })).deleted, 0);
    await owner.refused("NOT_FOUND", "table.update", { artifact, row, data: {} });
  });

  it("erases every value that a redacted row has had, and nothing of its neighbours", async () => {
    const { artifact, append, data } = await newTable(undefined, {
      content: "slug\nimported-secret\nkept",
      headers: true,
    });
    const [imported] = (await owner.ok("table.rows", { artifact })).rows;
    const rows = [{ slug: "first-secret" }, { slug: "stays" }];
    const [added] = await owner.ok("table.append", { artifact, rows }, { key: "redacted-later" });
    await owner.ok("table.update", { artifact, row: added.id, data: { slug: "second-secret" } });
    await owner.ok("table.delete", { artifact, row_ids: [added.id] });
    assert.ok((await server.tracesOf("first-secret")).includes("riplog.vault"));
    await other.refused("FORBIDDEN", "row.redact", { id: added.id, reason: "Not mine" });
    for (const { id } of [added, imported]) await owner.ok("row.redact", { id, reason: "Personal data" });
    assert.deepEqual(await server.tracesOf("-secret"), []);
    await append([{ slug: "last" }]);
    assert.deepEqual(await data(), [{ slug: "kept" }, { slug: "stays" }, { slug: "last" }]);
    assert.equal((await owner.ok("artifact.get", { artifact })).rowCount, 3);
  });

  it("erases a deleted table's rows, whether imported or appended", async () => {
    const { artifact, append } = await newTable(undefined, { content: "slug\ndoomed-1", headers: true });
    await append([{ slug: "doomed-2" }]);
    await owner.ok("artifact.delete", { artifact });
    assert.deepEqual(await server.tracesOf("doomed-"), []);
  });

  it("exports in the order of the columns, and keeps formulas as text", async () => {
    const { artifact, append } = await newTable([{ name: "=total", type: "number" }, slug]);
    assert.deepEqual(JSON.parse(await owner.ok("table.export", { artifact, format: "json" })), []);
    const rows = [
      { "=total": -1, slug: "=1+1\nx" },
      { slug: 'a,"b"', constructor: { k: [1] } },
    ];
    await append(rows);
    assert.equal(
      await owner.ok("table.export", { artifact }),
      `"'=total",slug,constructor\r\n-1,"'=1+1\nx",\r\n,"a,""b""","{""k"":[1]}"\r\n`,
    );
    assert.deepEqual(JSON.parse(await owner.ok("table.export", { artifact, format: "json" })), rows);
  });
});
