import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { after, before, describe, it } from "node:test";
import { limitSettings } from "../../domain/settings.ts";
import { caller, newAccount } from "../support/api.ts";
import { withoutPostgres } from "../support/postgres.ts";
import { serveProcess } from "../support/rip.ts";
import { newStore } from "../support/store.ts";

const MIB = 1024 * 1024;
const past = (limit) => limitSettings[limit].usual + 1;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe("with a heap of 256 MiB, input past a limit is refused by the limit's name", {
  skip: withoutPostgres,
}, () => {
  let server;
  let owner;
  before(async () => {
    server = await serveProcess({
      ...(await newStore("postgres")),
      NODE_OPTIONS: "--max-old-space-size=256",
    });
    owner = await newAccount(() => server.url, "owner");
    await owner.ok("artifact.publish", { type: "table", title: "Rows", alias: "rows", schema: [] });
  });
  after(async () => {
    await caller(() => server.url).ok("health");
    assert.equal(await server.stop(), 0);
  });

  const posting = (path, body) => () => owner.http("POST", path, { body: body() });
  const publishing = (fields) => posting("/v0/artifacts", () => ({ title: "Large", ...fields() }));
  const appending = (rows) => posting("/v0/artifacts/rows/rows", () => `{"rows":[${rows()}]}`);

  /** Only the headers are sent, so the answer cannot have waited for the body. */
  const announcing = (method, path, bytes) => async () => {
    const headers = {
      authorization: `Bearer ${owner.apiKey}`,
      "content-type": "application/json",
      "content-length": bytes,
    };
    const outgoing = request(server.url + path, { method, headers }).on("error", () => {});
    outgoing.flushHeaders();
    const [response] = await once(outgoing, "response");
    return json(response).finally(() => outgoing.destroy());
  };

  async function diffing() {
    const { id: artifact } = await owner.ok("artifact.publish", {
      type: "text",
      title: "Large",
      content: "x",
    });
    await owner.ok("artifact.update", { artifact, content: "x ".repeat(past("diffBytes")) });
    return owner.call("artifact.diff", { artifact });
  }

  async function readingPdf() {
    const body = new FormData();
    body.set(
      "file",
      new Blob(["%PDF-1.7", Buffer.alloc(past("documentBytes"))], { type: "application/pdf" }),
      "large.pdf",
    );
    body.set("type", "file");
    const { data } = await owner.http("POST", "/v0/artifacts", { body });
    return { message: (await owner.ok("artifact.read", { artifact: data.id, extract: true })).parseNote };
  }

  async function undoing() {
    const { run_id: run } = await owner.ok("run.start");
    const rows = many(1000, (n) => ({ n }));
    for (let added = 0; added < past("undoChanges"); added += rows.length)
      await owner.ok("table.append", { artifact: "rows", rows }, { run });
    return owner.call("undo", { run, reason: "Too much" });
  }

  const cases = [
    ["text", /MAX_TEXT_BYTES/, publishing(() => ({ type: "text", content: "x".repeat(past("textBytes")) }))],
    ["a body of 2 GiB", /MAX_TEXT_BYTES/, announcing("POST", "/v0/artifacts", 2048 * MIB)],
    [
      "an upload",
      /MAX_UPLOAD_BYTES/,
      announcing("PUT", `/v0/uploads/${"a".repeat(32)}?offset=0`, past("uploadBytes")),
    ],
    [
      "a message",
      /MAX_MESSAGE_BYTES/,
      posting("/v0/messages", () => ({ to: ["owner"], body: "x".repeat(past("messageBytes")) })),
    ],
    ["a message of 1 GiB", /MAX_MESSAGE_BYTES/, announcing("POST", "/v0/messages", 1024 * MIB)],
    ["a row", /MAX_ROW_BYTES/, appending(() => `{"a":"${"x".repeat(past("rowBytes"))}"}`)],
    ["rows", /MAX_ROWS_PER_APPEND/, appending(() => many(past("rowsPerAppend"), () => '{"a":1}'))],
    ["30 million empty rows", /MAX_JSON_VALUES/, appending(() => `${"{},".repeat(30_000_000)}{}`)],
    ["columns", /MAX_COLUMNS/, appending(() => `{${many(past("columns"), (index) => `"c${index}":1`)}}`)],
    ["nesting", /MAX_JSON_DEPTH/, appending(() => `{"a":${"[".repeat(500_000)}1e3${"]".repeat(500_000)}}`)],
    [
      "one level too many",
      /MAX_JSON_DEPTH/,
      appending(() => `{"a":${"[".repeat(past("jsonDepth"))}${"]".repeat(past("jsonDepth"))}}`),
    ],
    [
      "a surface",
      /MAX_SURFACE_BYTES/,
      posting("/v0/surfaces", () => ({ title: "Large", htmlContent: "x".repeat(past("surfaceBytes")) })),
    ],
    ["a diff", /MAX_DIFF_BYTES/, diffing],
    ["a document to read", /MAX_DOCUMENT_BYTES/, readingPdf],
    ["an undo", /MAX_UNDO_CHANGES/, undoing],
    [
      "ids",
      /MAX_IDS_PER_BULK/,
      posting("/v0/artifacts/bulk", () => ({
        action: "archive",
        publicIds: many(past("idsPerBulk"), String),
      })),
    ],
    [
      "a CSV of 25 million rows",
      /MAX_IMPORT_ROWS/,
      publishing(() => ({
        type: "table",
        from_csv: true,
        headers: true,
        content: `n\n${"1\n".repeat(25_000_000)}`,
      })),
    ],
    [
      "a CSV of 20 million columns",
      /MAX_ROW_BYTES/,
      publishing(() => ({ type: "table", from_csv: true, headers: true, content: "a,".repeat(20_000_000) })),
    ],
  ];
  for (const [what, named, send] of cases) it(what, async () => assert.match((await send()).message, named));
});
