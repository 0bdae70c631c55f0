import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import fc from "fast-check";
import { keyOf } from "../../domain/table/value.ts";
import { useServer } from "../support/server.ts";

describe("reading a table's rows", () => {
  const server = useServer();
  const schema = [
    { name: "name", type: "text" },
    { name: "n", type: "number" },
    { name: "at", type: "date" },
    { name: "ok", type: "boolean" },
    { name: "rank", type: "number", unique: true },
    { name: "it's [kg]", type: "json" },
  ];
  const rows = [
    { name: "a", n: 9, at: "2026-01-01T23:00:00-05:00", ok: true, rank: 10, "it's [kg]": "5%_\\" },
    { name: "b", n: 100, at: "2026-01-02", ok: false, rank: -2.5, "it's [kg]": "École" },
    { name: "c", n: "many", at: "2026-02-31", ok: "maybe" },
    { name: "d", n: "75", at: 5, ok: [], rank: 9 },
    { name: "e", n: 9, at: null, rank: -30 },
    { name: "f", n: { x: 1 }, at: "9999-12-31" },
  ];
  let owner;
  let artifact;
  const page = (query) => owner.ok("table.rows", { artifact, ...query });
  const namesIn = (found) => found.rows.map((row) => row.data.name).join("");
  before(async () => {
    owner = await server.account();
    artifact = (await owner.ok("artifact.publish", { type: "table", title: "T", schema })).id;
    await owner.ok("table.append", { artifact, rows });
  });

  it("compares by the declared type, and passes over values of another", async () => {
    for (const [filter, names] of [
      [{ n: "9.0" }, "ae"],
      [{ "n[gte]": "75" }, "bd"],
      [{ "n[gt]": "9", "n[lt]": "100" }, "d"],
      [{ n: "1e+2" }, "b"],
      [{ "n[lte]": "9" }, "ae"],
      [{ "n[ne]": "9" }, "bcdf"],
      [{ "n[in]": "75,100" }, "bd"],
      [{ "at[gt]": "2026-01-02" }, "af"],
      [{ at: "2026-01-02T04:00:00Z" }, "a"],
      [{ ok: "false" }, "b"],
      [{ "name[gte]": "e" }, "ef"],
      [{ rank: "-2.50" }, "b"],
      [{ "rank[in]": "9,10", "rank[gt]": "9" }, "a"],
      [{ "rank[lt]": "9" }, "be"],
      [{ "it's [kg]": "École" }, "b"],
      [{ "it's [kg][contains]": "%_\\" }, "a"],
      [{ "it's [kg][contains]": "_" }, "a"],
      [{ "it's [kg][starts]": "éCO" }, "b"],
      [{ "it's [kg][starts]": "cole" }, ""],
    ]) {
      const found = await page({ filter, include_total: true });
      assert.deepEqual([namesIn(found), found.total], [names, names.length], JSON.stringify(filter));
    }
  });

  it("refuses an unknown column, operator, value or cursor", async () => {
    for (const [code, query] of [
      ["UNKNOWN_COLUMN", { filter: { published: "true" } }],
      ["UNKNOWN_COLUMN", { sort_by: "constructor" }],
      ["UNKNOWN_COLUMN", { fields: ["name", "nope"] }],
      ["INVALID_FIELD", { filter: { "n[like]": "1" } }],
      ["INVALID_VALUE", { filter: { n: "many" } }],
      ["INVALID_VALUE", { filter: { n: "9007199254740993" } }],
      ["INVALID_VALUE", { filter: { "at[gt]": "2026-02-31" } }],
      ["INVALID_FIELD", { after: artifact }],
    ]) {
      assert.equal((await owner.refused(code, "table.rows", { artifact, ...query })).status, 400);
    }
  });

  it("visits each row once, a row at a time, in every order and in both directions", async () => {
    const byId = namesIn({ rows: (await page({})).rows.sort((a, b) => (a.id < b.id ? -1 : 1)) });
    for (const [sort_by, asc, desc] of [
      ["createdAt", "abcdef", "fedcba"],
      ["updatedAt", "abcdef", "fedcba"],
      ["id", byId, [...byId].reverse().join("")],
      ["n", "aedbcf", "bdeafc"],
      ["at", "bafcde", "fabedc"],
      ["ok", "bacdef", "abfedc"],
      ["name", "abcdef", "fedcba"],
      ["rank", "ebdacf", "adbefc"],
    ]) {
      for (const [sort_order, names] of Object.entries({ asc, desc })) {
        const order = { sort_by, sort_order };
        assert.equal(namesIn(await page(order)), names, `${sort_by} ${sort_order}`);
        let found = await page({ ...order, limit: 1 });
        let seen = namesIn(found);
        while (found.nextCursor) {
          found = await page({ ...order, limit: 1, after: found.nextCursor });
          seen += namesIn(found);
        }
        let back = namesIn(found);
        while (found.prevCursor) {
          found = await page({ ...order, limit: 2, before: found.prevCursor });
          back = namesIn(found) + back;
        }
        assert.deepEqual([seen, back], [names, names], `${sort_by} ${sort_order}`);
        for (const offset of [1, 3, 5, 7])
          assert.equal(namesIn(await page({ ...order, limit: 3, offset })), names.slice(offset, offset + 3));
      }
    }
    const { prevCursor: before } = await page({ offset: 2 });
    assert.equal(namesIn(await page({ before })), "ab");
    await owner.refused("INVALID_FIELD", "table.rows", { artifact, before, offset: 1 });
  });

  it("goes on from a cursor whose row has been deleted", async () => {
    const [{ id }] = await owner.ok("table.append", { artifact, rows: [{ name: "g", n: 50, rank: 0 }] });
    await owner.ok("table.delete", { artifact, row_ids: [id] });
    assert.equal(namesIn(await page({ sort_by: "n", after: id })), "dbcf");
    assert.equal(namesIn(await page({ sort_by: "rank", after: id })), "dacf");
    assert.equal(namesIn(await page({ before: id })), "abcdef");
  });

  it("gives numbers keys that sort as they do", () => {
    const number = fc.double({ noNaN: true, noDefaultInfinity: true });
    const key = (value) => keyOf({ name: "n", type: "number" }, value);
    fc.assert(
      fc.property(number, number, (a, b) => key(a) < key(b) === a < b),
      { seed: 1 },
    );
  });

  it("indexes a large table for a repeated query, again after a rebuild, and appends nothing", async () => {
    const content = `n,it's \\ odd\n${Array.from({ length: 5000 }, (_, at) => `${at},t${at % 7}`).join("\n")}`;
    const large = (await owner.ok("artifact.publish", { type: "table", title: "L", content })).id;
    const { position } = server;
    const indexes =
      "select indexdef from pg_indexes where indexname like 'wanted%' and schemaname = 'riplog_views'";
    for (let round = 0; round < 2; round++) {
      assert.equal((await server.sql(indexes)).length, 0);
      for (let asked = 0; asked < 10; asked++) {
        const query = {
          artifact: large,
          sort_by: "n",
          sort_order: "desc",
          filter: { "it's \\ odd": "t0" },
          limit: 1,
        };
        assert.equal((await owner.ok("table.rows", query)).rows[0].data.n, 4998);
      }
      await server.engine.store.db.wantedIndexes.idle();
      assert.equal((await server.sql(indexes)).length, 2);
      await server.admin.ok(round === 0 ? "projections.rebuild" : "projections.verify");
    }
    assert.equal(server.position, position);
  });
});
