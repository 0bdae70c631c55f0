import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { publish } from "../../commands/artifact/publish.ts";
import { fillTable } from "../../commands/table/fill.ts";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";

describe("importing CSV", () => {
  const server = useServer({ env: { RIPLOG_MAX_IMPORT_ROWS: "3000" } });
  const request = (content, fields) => ({
    type: "table",
    title: "T",
    from_csv: true,
    headers: true,
    content,
    ...fields,
  });
  const numbered = (count, prefix) =>
    `k\n${Array.from({ length: count }, (_, at) => prefix + at).join("\n")}\n`;
  let owner;
  before(async () => {
    owner = await server.account();
  });

  async function imported(content, fields) {
    const { id, metadata } = await owner.ok("artifact.publish", request(content, fields));
    const rows = JSON.parse(await owner.ok("table.export", { artifact: id, format: "json" }));
    return { columns: metadata.schema.map(({ name, type }) => `${name}:${type}`).join(" "), rows };
  }

  it("gives a spreadsheet's file the same table as a clean one", async () => {
    const clean = {
      columns: "name:text price:number since:date ok:boolean",
      rows: [
        { name: "Café", price: 1234.5, since: "2026-04-23", ok: true },
        { name: "a,\nb", price: -2, since: "2026-04-03", ok: null },
      ],
    };
    for (const content of [
      'name,price,since,ok\nCafé,1234.5,2026-04-23,true\n"a,\nb",-2,2026-04-03,\n',
      '\uFEFFname,price,since,ok\r\nCafé,"1,234.50",4/23/2026,TRUE\r\n"a,\r\nb",-2.00,4/3/2026',
      'name| price| since| ok\nCafé| 1.2345E+03| 23 Apr 2026| true\n"a,\nb"| (2)| 3 April 2026| \n',
      'name;price;since;ok\rCafé;1.234,5;23.04.2026;True\r"a,\nb";-2;03.04.2026;\r',
      'sep=;\nname;price;since;ok\nCafé;1234,5;23/04/2026;true\n"a,\nb";-2;03/04/2026;\n',
      'Prices, 2026\n\n name \tprice\tsince\tok\nCafé\t1 234,5\t2026/04/23\ttrue\n\n"a,\nb"\t-2\t2026/04/03\t\n',
      ',Prices,,,,\n,,,,,\n,name,price,since,ok,\n,Café,1234.5,2026-04-23,true,\n,"a,\nb",-2,2026-04-03,,\n,,,,,\n',
    ]) {
      assert.deepEqual(await imported(content), clean, content);
    }
  });

  it("makes a column numbers only if no value changes", async () => {
    for (const values of [
      ["00501", "7"],
      ["9007199254740993"],
      ["1.1", "1.10"],
      ["+4930123"],
      ["1e5"],
      ["a;b", "c"],
    ]) {
      const rows = values.map((v) => ({ v }));
      assert.deepEqual(await imported(`v\n${values.join("\n")}`), { columns: "v:text", rows });
    }
  });

  it("takes names and types from a schema, and numbers the columns without either", async () => {
    const schema = [
      { name: "zip", type: "text" },
      { name: "extra", type: "json" },
    ];
    const rows = [{ zip: "501", extra: [1] }];
    assert.deepEqual((await imported("501,[1]", { headers: undefined, schema })).rows, rows);
    assert.deepEqual((await imported("zip,extra\n501,[1]", { headers: undefined, schema })).rows, rows);
    assert.equal((await imported("n,zip\n1,501", { schema: [schema[0]] })).columns, "n:number zip:text");
    assert.deepEqual((await imported("a,1", { headers: undefined })).rows, [{ col_1: "a", col_2: 1 }]);
  });

  it("names the cause and the line, and writes nothing", async () => {
    const { position } = server;
    for (const [content, message, fields] of [
      [
        "a,at\nx,\ny,03/04/2026",
        /^Line 3 .*"03\/04\/2026" under at, which could be 2026-04-03 or 2026-03-04/,
      ],
      ["a;n\nx;1.234", /^Line 2 .*could be 1.234 or 1234/],
      ['a,b\n"1\n1",2\n3,"4\n5,6', /^Line 4 .*quote that is not closed/],
      ["a,b\n1,2\n1,2,3", /^Line 3 .*"3" in cell 3, under no name/],
      ["price\n1,5\n2,5", /^Line 2 .*more cells than the header/],
      ["a,a\n1,2", /^Line 1 .*"a" twice/],
      ["a\nCaf\uFFFD", /^Line 2 .*not UTF-8/],
      [
        "n\n1\nx",
        /^Line 3 .*"x" under n, which must be a number/,
        { schema: [{ name: "n", type: "number" }] },
      ],
      [numbered(3001, "x"), /^Line 3002 .*limit of 3000 rows/],
      [" \n", /empty/],
    ]) {
      assert.match((await owner.call("artifact.publish", request(content, fields))).message ?? "", message);
    }
    assert.equal(server.position, position);
  });

  it("commits in bounded chunks, and once under one key", async () => {
    const publish = () => owner.ok("artifact.publish", request(numbered(1200, "row-")), { key: "import" });
    const from = server.position;
    const { id, rowCount } = await publish();
    assert.deepEqual([rowCount, server.position - from], [1200, 5]);
    assert.deepEqual([(await publish()).id, server.position - from], [id, 5]);
    assert.equal(
      await owner.ok("table.export", { artifact: id }),
      numbered(1200, "row-").replaceAll("\n", "\r\n"),
    );
  });

  it("erases an import that fails late, or that cannot be published", async () => {
    const schema = [{ name: "k", type: "text", unique: true }];
    const long = numbered(2500, `half-${"x".repeat(30)}`);
    const repeating = request(`${long}${long.split("\n")[1]}`, { schema });
    const events = await server.eventsOf(async () => {
      const { message } = await owner.refused("DUPLICATE_UNIQUE_VALUE", "artifact.publish", repeating);
      assert.match(message, /^Line 2502 .*line 2,/);
    });
    assert.equal(events.at(-1), "table.import_abandoned");
    assert.deepEqual(await server.tracesOf("half-x"), []);
  });

  it("refuses an import or a fork before it stores a row, and records that one attempt", async () => {
    const first = request("a\n1", { alias: "taken" });
    const table = await owner.ok("artifact.publish", first, { key: "first" });
    assert.deepEqual(await owner.ok("artifact.publish", first, { key: "first" }), table);
    for (const [name, input] of [
      ["artifact.publish", request("a\n1")],
      ["artifact.fork", { artifact: "taken" }],
    ]) {
      const events = await server.eventsOf(async () => {
        const { run_id: run } = await owner.refused("ALIAS_TAKEN", name, { ...input, alias: "taken" });
        const { attempts } = await owner.ok("audit", { run });
        assert.deepEqual(
          attempts.map(({ command, error }) => [command, error]),
          [[name, "ALIAS_TAKEN"]],
        );
        await owner.refused("FOLDER_NOT_FOUND", name, { ...input, folder: "absent" });
        await owner.refused("INVALID_FIELD", name, { ...input, title: " " });
      });
      assert.deepEqual(events, [], name);
    }
  });

  it("publishes no empty table when an alias comes free in the middle of the call", async (t) => {
    const wanted = request("a\n1", { alias: "freed" });
    await owner.ok("artifact.publish", wanted);
    const { prepare } = publish;
    const freeing = async (...given) => {
      const prepared = await prepare(...given);
      await owner.ok("artifact.patch", { artifact: "freed", alias: "moved" });
      return prepared;
    };
    t.mock.method(publish, "prepare", freeing, { times: 1 });
    const { retryable } = await owner.refused("IMPORT_SKIPPED", "artifact.publish", wanted, { key: "again" });
    assert.equal(retryable, true);
    assert.equal((await owner.ok("artifact.publish", wanted, { key: "again" })).rowCount, 1);
  });

  it("takes whole numbers that are written with a point for numbers", async () => {
    const rows = [{ v: 7 }, { v: 20.25 }];
    assert.deepEqual(await imported("v\n7.0\n20.25\n"), { columns: "v:number", rows });
  });

  it("hides, and after a restart erases, an import that was never finished", async () => {
    const caller = { actor: "cli", accountId: owner.id, admin: false };
    const scope = { caller, settings: server.engine.settings };
    const working = server.engine.writes.working(scope, { reauthenticate: async () => {} });
    const table = { columns: [{ name: "k", type: "text" }], strict: false };
    const { importId } = await fillTable(table, [[{ data: { k: "orphan-row" }, bytes: 20 }]], working);
    await owner.refused("NOT_FOUND", "table.rows", { artifact: importId });
    await server.stop();
    await server.start();
    await server.advanceClock(1000);
    assert.notDeepEqual(await server.tracesOf("orphan-row"), []);
    await server.advanceClock(60_000);
    assert.deepEqual(await server.tracesOf("orphan-row"), []);
  });

  it("imports UTF-16 and works on the rows, through the CLI", async () => {
    const me = user(server);
    await me.ok("account create --alias importer");
    writeFileSync(join(me.home, "leads.txt"), "\uFEFFcompany\trevenue\r\nCafé\t80\r\nAcme\t9\r\n", "utf16le");
    const unique = '[{"name":"company","type":"text","unique":true}]';
    const { title } = await me.ok(
      `artifact publish leads.txt --type table --from-csv --headers --alias leads --schema ${unique}`,
    );
    assert.equal(title, "leads");
    const { rows } = await me.ok(
      'table append leads --data {"company":"Acme","revenue":100} --upsert-on company',
    );
    await me.refused("REVISION_CONFLICT", `table update leads ${rows[0].id} --data {} --expected-revision 1`);
    const { stdout } = await me.rip(
      "table rows leads --pretty --filter revenue[gte]=75 --sort-by company --include-total",
    );
    assert.match(stdout, /Acme +100\n.*Café +80\n2 rows in all/);
    assert.deepEqual(await me.ok(`table delete leads --rows ${rows[0].id}`), { deleted: 1 });
  });
});
