import assert from "node:assert/strict";
import { hash, randomBytes, randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { before, describe, it } from "node:test";
import fc from "fast-check";
import { safeFileName } from "../../domain/file/media.ts";
import { decoded, pageOfText } from "../../domain/file/page.ts";
import { eventually } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { docx, pdf, zipOf } from "./documents.ts";

const LIMIT = 2_000_000;
const HOUR = 3_600_000;
const sha256 = (bytes) => hash("sha256", bytes);

/** The file comes before its fields, as the Tokenrip CLI sends it. */
function form(bytes, fields = {}, { name = "photo.png", type = "image/png" } = {}) {
  const body = new FormData();
  body.append("file", new Blob([bytes], { type }), name);
  for (const [field, value] of Object.entries(fields)) body.append(field, value);
  return body;
}

describe("files", () => {
  const server = useServer({ env: { RIPLOG_MAX_UPLOAD_BYTES: `${LIMIT}` } });
  let owner;
  before(async () => {
    owner = await server.account();
  });
  const post = (body, headers?) => owner.http("POST", "/v0/artifacts", { body, headers });
  async function upload(bytes, fields?, part?) {
    const answer = await post(form(bytes, fields, part));
    assert.ok(answer.ok, answer.message);
    return answer.data;
  }
  const stored = () =>
    readdirSync(join(server.env.RIPLOG_DATA_DIR, "blobs"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => entry.name)
      .sort();
  const content = (id, headers?) => owner.http("GET", `/v0/artifacts/${id}/content`, { headers });
  const named = (bytes) => ({ upload: randomUUID(), sizeBytes: bytes.length, sha256: sha256(bytes) });
  const put = (who, { upload: name }, offset, body) =>
    who.http("PUT", `/v0/uploads/${name}?offset=${offset}`, { body });

  describe("a multipart form", () => {
    it("stores the bytes as a file, with the fields that follow them", async () => {
      const bytes = randomBytes(300_000);
      const fields = { type: "file", mimeType: "image/webp", title: "Café", inputReferences: '["a,b","c"]' };
      const file = await upload(bytes, fields);
      assert.deepEqual(
        [file.type, file.mimeType, file.title, file.inputReferences, file.publicUrl],
        ["file", "image/webp", "Café", ["a,b", "c"], null],
      );
      assert.deepEqual((await content(file.id)).bytes, bytes);
      const [version] = await owner.ok("artifact.versions", { artifact: file.id });
      assert.deepEqual([version.sha256, version.sizeBytes], [sha256(bytes), bytes.length]);
    });

    it("takes its title and media type from the part, and may be empty", async () => {
      const file = await upload(Buffer.alloc(0), {}, { name: "議事録.pdf", type: "application/pdf" });
      assert.deepEqual([file.title, file.mimeType], ["議事録.pdf", "application/pdf"]);
      assert.equal((await content(file.id)).bytes.length, 0);
    });

    it("adds a version that keeps the artifact's type", async () => {
      const addTo = ({ id }, body) => owner.http("POST", `/v0/artifacts/${id}/versions`, { body });
      const file = await upload(randomBytes(10));
      const next = await addTo(file, form("GIF89a", { description: "Moving" }, { type: "image/gif" }));
      assert.deepEqual(
        [next.data.version, next.data.mimeType, next.data.description],
        [2, "image/gif", "Moving"],
      );

      const note = await owner.ok("artifact.publish", { type: "markdown", title: "Note", content: "one" });
      const text = await addTo(note, form("\ufeff# 二 €"));
      assert.equal(text.data.mimeType, "text/markdown");
      assert.deepEqual(await server.sql(`select text from versions where id = '${text.data.id}'`), [
        { text: "\ufeff# 二 €" },
      ]);
      for (const binary of [
        [0xff, 0xfe],
        [65, 0],
      ])
        assert.match((await addTo(note, form(Buffer.from(binary)))).message, /^file must be UTF-8 text/);
      assert.equal((await owner.ok("artifact.get", { artifact: note.id })).type, "markdown");
    });

    it("gives a retry the first answer, and refuses other bytes under the same key", async () => {
      const key = { "idempotency-key": "photo-1" };
      const first = await post(form("same"), key);
      const [position, files] = [server.position, stored()];
      assert.deepEqual((await post(form("same"), key)).data, first.data);
      assert.equal(server.position, position);
      assert.equal((await post(form("else"), key)).error, "IDEMPOTENCY_CONFLICT");
      assert.deepEqual(stored(), files);
    });

    it("leaves nothing behind when it is refused", async () => {
      const [position, files] = [server.position, stored()];
      const [twoFiles, noFile] = [form("a"), new FormData()];
      twoFiles.append("file", new Blob(["b"]), "b.txt");
      noFile.append("title", "Nothing");
      const typed = (type) => ({ "content-type": `multipart/form-data${type}` });
      const cutShort = '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nhalf';
      for (const [error, message, body, headers] of [
        ["PAYLOAD_TOO_LARGE", /RIPLOG_MAX_UPLOAD_BYTES/, form(Buffer.alloc(LIMIT + 1))],
        ["INVALID_FIELD", /^colour/, form("a", { colour: "red" })],
        ["INVALID_FIELD", /^mimeType/, form("a", { mimeType: "image/png\r\nx: y" })],
        ["INVALID_FIELD", /^file/, form("a", { type: "table" })],
        ["INVALID_JSON", /^inputReferences/, form("a", { inputReferences: "[" })],
        ["INVALID_VISIBILITY", /^visibility/, form("a", { publicAsset: "true", visibility: "private" })],
        ["INVALID_FIELD", /^file/, twoFiles],
        ["INVALID_FIELD", /^file/, noFile],
        ["INVALID_REQUEST", /form/, "x", typed("")],
        ["INVALID_REQUEST", /form/, cutShort, typed("; boundary=b")],
      ]) {
        const answer = await post(body, headers);
        assert.equal(answer.error, error, answer.message);
        assert.match(answer.message, message);
      }
      assert.equal((await server.anonymous.http("POST", "/v0/artifacts", { body: form("a") })).status, 401);
      assert.deepEqual([server.position, stored()], [position, files]);
      await upload(Buffer.alloc(LIMIT));
    });

    it("leaves nothing behind when its sender goes away", async () => {
      const files = stored();
      const headers = {
        authorization: `Bearer ${owner.apiKey}`,
        "content-type": "multipart/form-data; boundary=b",
      };
      const sending = request(`${server.url}/v0/artifacts`, { method: "POST", headers }).on(
        "error",
        () => {},
      );
      sending.write(
        `--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n${"x".repeat(999)}`,
      );
      await eventually(() => stored().length > files.length, "the file to be staged");
      sending.destroy();
      await eventually(() => stored().length === files.length, "the file to be removed");
    });
  });

  describe("a resumable upload", () => {
    it("goes on from the stored offset, and is asked for no bytes when it is repeated", async () => {
      const bytes = randomBytes(1000);
      const input = { type: "file", title: "Parts", file: named(bytes) };
      const missing = async () =>
        (await owner.refused("UPLOAD_INCOMPLETE", "artifact.publish", input, { key: "parts" })).offset;
      const position = server.position;
      assert.equal(await missing(), 0);
      await put(owner, input.file, 0, bytes.subarray(0, 600));
      assert.equal(await missing(), 600);
      assert.equal((await put(owner, input.file, 700, bytes.subarray(700))).offset, 600);
      assert.equal((await put(owner, input.file, 500, bytes.subarray(500))).data.offset, 1000);
      assert.equal(server.position, position);

      const file = await owner.ok("artifact.publish", input, { key: "parts" });
      assert.deepEqual((await content(file.id)).bytes, bytes);
      assert.deepEqual(await owner.ok("artifact.publish", input, { key: "parts" }), file);
    });

    it("is refused before any byte is sent, when it would be after", async () => {
      const { id } = await upload("a", { alias: "taken" });
      const file = named(Buffer.from("b"));
      const input = { type: "file", title: "Late", file };
      await owner.refused("ALIAS_TAKEN", "artifact.publish", { ...input, alias: "taken" });
      await owner.refused("PAYLOAD_TOO_LARGE", "artifact.publish", {
        ...input,
        file: { ...file, sizeBytes: LIMIT + 1 },
      });
      await (await server.account()).refused("FORBIDDEN", "artifact.update", { artifact: id, file });
      assert.equal((await put(owner, file, LIMIT, Buffer.from("b"))).error, "PAYLOAD_TOO_LARGE");
      assert.equal((await put(server.anonymous, file, 0, Buffer.from("b"))).status, 401);
    });

    it("takes only its own account's bytes, and only those that have the stated hash", async () => {
      const input = { type: "file", title: "Checked", file: named(Buffer.from("right")) };
      const files = stored();
      await put(owner, input.file, 0, Buffer.from("wrong"));
      await (await server.account()).refused("UPLOAD_INCOMPLETE", "artifact.publish", input);
      await owner.refused("HASH_MISMATCH", "artifact.publish", input);
      assert.deepEqual(stored(), files);
    });

    it("is swept a day after it was abandoned, as is a blob whose write never committed", async () => {
      const { blobs } = server.engine.store;
      const kept = await upload("kept");
      const files = stored();
      await put(owner, named(Buffer.from("abandoned upload")), 0, Buffer.from("abandoned"));
      await blobs.put(Readable.from([Buffer.from("orphaned blob")]));
      await server.advanceClock(23 * HOUR);
      assert.equal((await server.tracesOf("abandoned")).length, 1);
      assert.equal((await server.tracesOf("orphaned blob")).length, 1);
      await server.advanceClock(2 * HOUR);
      assert.deepEqual(stored(), files);
      assert.equal(`${(await content(kept.id)).bytes}`, "kept");
      await server.advanceClock(-25 * HOUR);
    });
  });

  describe("a public asset", () => {
    const fetchAsset = (url, headers?, method = "GET") =>
      server.anonymous.http(method, new URL(url).pathname, { headers });

    it("has a URL that any page may embed and any cache may keep", async () => {
      const bytes = randomBytes(100);
      const { publicUrl, visibility } = await upload(bytes, { publicAsset: "true" });
      assert.equal(visibility, "public");
      const { headers, bytes: served } = await fetchAsset(publicUrl, { origin: "https://blog.example" });
      assert.deepEqual(served, bytes);
      assert.equal(headers.get("content-type"), "image/png");
      assert.equal(headers.get("content-disposition"), 'inline; filename="photo.png"');
      assert.equal(headers.get("access-control-allow-origin"), "*");
      assert.match(headers.get("cache-control"), /^public, max-age=\d+, immutable$/);
      assert.match(headers.get("content-security-policy"), /^sandbox/);

      const etag = `"${sha256(bytes)}"`;
      for (const [asked, status, expected] of [
        [{ "if-none-match": `W/${etag}` }, 304, Buffer.alloc(0)],
        [{ range: "bytes=10-19" }, 206, bytes.subarray(10, 20)],
        [{ range: "bytes=-5", "if-range": etag }, 206, bytes.subarray(95)],
        [{ range: "bytes=10-19", "if-range": '"other"' }, 200, bytes],
        [{ range: "bytes=100-" }, 416, Buffer.alloc(0)],
      ]) {
        const answer = await fetchAsset(publicUrl, asked);
        assert.deepEqual([answer.status, answer.bytes], [status, expected]);
      }
      assert.equal((await fetchAsset(publicUrl, {}, "HEAD")).headers.get("content-length"), "100");
    });

    it("keeps each version at a URL of its own, until it is deleted", async () => {
      const input = { type: "html", title: "Chart", content: "<p>first draft", public_asset: true };
      const first = await owner.ok("artifact.publish", input);
      const second = await owner.ok("artifact.update", { artifact: first.id, content: "<p>second" });
      assert.equal(`${(await fetchAsset(first.publicUrl)).bytes}`, "<p>first draft");
      assert.equal(`${(await fetchAsset(second.publicUrl, { range: "bytes=3-" })).bytes}`, "second");
      await owner.ok("artifact.delete", { artifact: first.id });
      const gone = await fetchAsset(first.publicUrl);
      assert.deepEqual([gone.status, gone.headers.get("cache-control")], [404, "no-store"]);
    });

    it("cannot be made private later, though a fork of it can", async () => {
      const { id: artifact, publicUrl } = await upload("a", { publicAsset: "true" });
      await owner.refused("INVALID_VISIBILITY", "artifact.patch", { artifact, visibility: "private" });
      assert.equal((await owner.ok("artifact.patch", { artifact, visibility: "link" })).publicUrl, publicUrl);
      assert.equal((await owner.ok("artifact.fork", { artifact, visibility: "private" })).publicUrl, null);
    });

    it("is never a table, nor an artifact that was not made one", async () => {
      await owner.refused("PUBLIC_ASSET_UNSUPPORTED", "artifact.publish", {
        type: "table",
        title: "T",
        publicAsset: true,
      });
      const { id, currentVersionId: version } = await upload("a", { visibility: "public" });
      await owner.refused("NOT_FOUND", "artifact.asset", { id, version });
    });

    it("is never served as a script, and is saved under a harmless name", async () => {
      const fields = { publicAsset: "true", mimeType: "Text/JavaScript; charset=utf-8", title: '../"é".js' };
      const { headers } = await fetchAsset((await upload("alert(1)", fields)).publicUrl);
      assert.equal(headers.get("content-type"), "text/plain; charset=utf-8");
      assert.equal(
        headers.get("content-disposition"),
        `attachment; filename="__.js"; filename*=UTF-8''%C3%A9_.js`,
      );
    });
  });

  it("opens the URL that publishing prints, unless the artifact is private", async () => {
    const input = { type: "markdown", title: "Open", content: "# Hello" };
    const open = async (extra) =>
      server.anonymous.http(
        "GET",
        new URL((await owner.ok("artifact.publish", { ...input, ...extra })).url).pathname,
      );
    const page = await open({ alias: "hello" });
    assert.deepEqual(
      [`${page.bytes}`, page.headers.get("content-type")],
      ["# Hello", "text/markdown; charset=utf-8"],
    );
    assert.equal(`${(await owner.http("GET", `/s/~${owner.alias}/hello`)).bytes}`, "# Hello");
    const table = await open({ type: "table", content: undefined, schema: [{ name: "city", type: "text" }] });
    assert.match(`${table.bytes}`, /city/);
    assert.equal((await open({ visibility: "private" })).status, 404);
  });

  it("erases a deleted file's bytes", async () => {
    const { id } = await upload("a confidential scan");
    assert.equal((await server.tracesOf("a confidential scan")).length, 1);
    await owner.ok("artifact.delete", { artifact: id });
    assert.deepEqual(await server.tracesOf("a confidential scan"), []);
  });

  describe("paged text", () => {
    it("comes back whole from its pages, and never from two versions", async () => {
      const text = "a€😀\n".repeat(40_000);
      const { id: artifact } = await owner.ok("artifact.publish", {
        type: "text",
        title: "Long",
        content: text,
      });
      const first = await owner.ok("artifact.read", { artifact, maxChars: 100_003 });
      assert.deepEqual([first.nextOffset, first.complete], [100_003, false]);
      const next = {
        artifact,
        offset: first.nextOffset,
        maxChars: 59_997,
        sourceVersion: first.sourceVersion,
      };
      const second = await owner.ok("artifact.read", next);
      assert.deepEqual([first.text + second.text, second.nextOffset, second.complete], [text, null, true]);

      await owner.refused("SOURCE_CHANGED", "artifact.read", { ...next, extract: true });
      await owner.ok("artifact.update", { artifact, content: "short" });
      await owner.refused("SOURCE_CHANGED", "artifact.read", next);
      assert.deepEqual(await owner.ok("artifact.read", { ...next, version: first.sourceVersion }), second);
      await owner.refused("INVALID_FIELD", "artifact.read", { artifact, offset: 6 });
    });

    it("is extracted from a PDF or a DOCX, whatever it was uploaded as", async () => {
      const read = async (bytes, input?) =>
        owner.ok("artifact.read", { artifact: (await upload(bytes)).id, extract: true, ...input });
      assert.equal((await read(pdf(["Caf\xe9 menu", "Page two"]))).text, "Café menu\n\nPage two\n");
      const page = await read(docx(["明日の会議", "R&amp;D"]), { offset: 3, maxChars: 7 });
      assert.deepEqual([page.text, page.nextOffset], ["会議\n\nR&D", 10]);
      assert.equal((await read("plain")).text, "plain");
    });

    it("says why it is unreadable", async () => {
      for (const [bytes, extract, why] of [
        [pdf(["Text"]), false, /not UTF-8/],
        [pdf([""]), true, /no text/],
        [pdf(["Text"]).subarray(0, 60), true, /damaged/],
        [zipOf("sheet.xml", "<a/>"), true, /not a DOCX/],
      ]) {
        const page = await owner.ok("artifact.read", { artifact: (await upload(bytes)).id, extract });
        assert.deepEqual([page.unreadable, page.complete, page.text], [true, false, ""]);
        assert.match(page.parseNote, why);
      }
    });
  });
});

it("a page holds the same characters however the bytes were cut", () => {
  const text = fc.array(fc.constantFrom("a", "é", "€", "😀", "\ufeff"), { maxLength: 30 });
  const paging = fc.asyncProperty(
    text,
    fc.nat(),
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 1, max: 9 }),
    async (characters, start, maxChars, cut) => {
      const offset = start % (characters.length + 1);
      const bytes = Buffer.from(characters.join(""));
      const chunks = Array.from({ length: Math.ceil(bytes.length / cut) }, (_, at) =>
        bytes.subarray(at * cut, (at + 1) * cut),
      );
      assert.deepEqual(await pageOfText(decoded(Readable.from(chunks)), offset, maxChars), {
        text: characters.slice(offset, offset + maxChars).join(""),
        nextOffset: offset + maxChars < characters.length ? offset + maxChars : null,
      });
    },
  );
  return fc.assert(paging, { seed: 1, numRuns: 300 });
});

it("no title makes a file name that is hidden, leaves its directory or is too long", () => {
  const title = fc.string({
    unit: fc.constantFrom(".", "/", "\\", "-", " ", "\x1b", "😀", "a"),
    maxLength: 200,
    size: "max",
  });
  const harmless = fc.property(title, (given) => {
    const name = safeFileName(given, "csv");
    assert.match(name, /^[^./\\ \p{Cc}-][^/\\\p{Cc}]*\.csv$/u);
    assert.ok(name.isWellFormed() && Buffer.byteLength(name) <= 255);
  });
  fc.assert(harmless, { seed: 1 });
});
