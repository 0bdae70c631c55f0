import assert from "node:assert/strict";
import { hash, randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { user } from "../support/rip.ts";
import { eventually, findProgram } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { pdf } from "./documents.ts";

describe("files, from the command line", () => {
  const server = useServer();
  /** Stands between `rip` and the server. While `cutAt` is set, no upload gets past that many bytes. */
  const link = { url: "", cutAt: undefined, offsets: [] };
  const staged = () => {
    const directory = join(server.env.RIPLOG_DATA_DIR, "blobs/staging");
    return existsSync(directory)
      ? readdirSync(directory).map((name) => statSync(join(directory, name)).size)
      : [];
  };
  const proxy = createServer(async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const onward = request(server.url + url, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    ).on("error", () => outgoing.destroy());
    const offset = Number(url.split("offset=")[1]);
    if (method === "PUT") link.offsets.push(offset);
    if (method !== "PUT" || !link.cutAt) return void incoming.pipe(onward);
    onward.write(Buffer.concat(await incoming.toArray()).subarray(0, link.cutAt - offset));
    await eventually(() => staged().includes(link.cutAt), "the first part to be stored");
    onward.destroy();
  });
  const me = user(link);
  const at = (name) => join(me.home, name);
  function saved(name, bytes) {
    writeFileSync(at(name), bytes);
    return bytes;
  }
  before(async () => {
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    link.url = `http://127.0.0.1:${proxy.address().port}`;
    await me.ok("account create --alias archivist");
  });
  after(() => proxy.close());

  it("uploads a file, adds a version from a pipe, and downloads each", async () => {
    const [first, second] = [saved("hero.png", randomBytes(3_000_000)), Buffer.from([137, 0, 255])];
    const position = server.position;
    const plan = await me.ok("artifact upload hero.png --dry-run");
    assert.deepEqual(
      [plan.dryRun, plan.mimeType, plan.size, server.position],
      [true, "image/png", 3_000_000, position],
    );
    const file = await me.ok("artifact upload hero.png --alias hero --public-asset");
    assert.deepEqual([file.title, file.type, file.mimeType], ["hero.png", "file", "image/png"]);
    assert.ok(file.publicUrl.endsWith(file.currentVersionId));
    assert.equal((await me.ok("artifact update hero -", { input: second })).mimeType, "image/png");

    await me.refused("FILE_UNWRITABLE", "artifact download hero --output hero.png/inside");
    await me.refused("FILE_EXISTS", "artifact download hero");
    await me.refused("HASH_MISMATCH", `artifact download hero --force --hash ${hash("sha256", first)}`);
    assert.ok(readFileSync(at("hero.png")).equals(first));
    const latest = await me.ok("artifact download hero --force");
    assert.deepEqual(
      [latest.file, latest.verified, readFileSync(latest.file)],
      [at("hero.png"), true, second],
    );
    await me.ok(`artifact download hero --version ${file.currentVersionId} --output old.png`);
    assert.ok(readFileSync(at("old.png")).equals(first));
    assert.deepEqual(
      readdirSync(me.home).filter((name) => name.startsWith(".rip")),
      [],
    );
  });

  it("resumes an interrupted upload from the stored offset, and only with the same bytes", async () => {
    const bytes = saved("film.bin", Buffer.from("reel ".repeat(40_000)));
    const command = "artifact upload film.bin --alias film --key film";
    link.cutAt = 120_000;
    await me.refused("OUTCOME_UNKNOWN", command);
    Object.assign(link, { cutAt: undefined, offsets: [] });
    const [journal] = readdirSync(join(me.configDir, "requests"));
    assert.doesNotMatch(readFileSync(join(me.configDir, "requests", journal), "utf8"), /reel/);

    saved("film.bin", Buffer.from("fake ".repeat(40_000)));
    await me.refused("FILE_CHANGED", "request resume film");
    await me.refused("FILE_CHANGED", command);
    saved("film.bin", bytes);
    const film = await me.ok("request resume film");
    assert.deepEqual(await me.ok(command), film);
    assert.deepEqual([link.offsets, staged()], [[120_000], []]);
    assert.ok((await me.rip("artifact cat film")).bytes.equals(bytes));
    assert.deepEqual((await me.ok("request list")).requests, []);
  });

  it("refuses a file past the limit without reading it", async () => {
    saved("disk.img", "");
    truncateSync(at("disk.img"), 2 ** 40);
    assert.match(
      (await me.refused("PAYLOAD_TOO_LARGE", "artifact upload disk.img")).stderr,
      /RIPLOG_MAX_UPLOAD_BYTES/,
    );
  });

  it("saves nothing of bytes that differ from their published hash", async () => {
    const { id } = await me.ok("artifact upload - --title Sound", { input: "sound bytes" });
    const [blob] = await server.tracesOf("sound bytes");
    writeFileSync(blob, "rotten bits");
    await me.refused("HASH_MISMATCH", `artifact download ${id} --output sound.bin`);
    writeFileSync(blob, "sound bytes");
    assert.ok(!existsSync(at("sound.bin")));
  });

  it("saves a table in the working directory, whatever its title", async () => {
    const schema = '[{"name":"city","type":"text"}]';
    await me.ok(`artifact publish --type table --title ../../x --alias cities --schema ${schema}`);
    await me.ok('table append cities --data {"city":"Oslo"}');
    const cwd = at("work");
    mkdirSync(cwd);
    await me.ok("artifact download cities", { cwd });
    await me.ok("artifact download cities --format json", { cwd });
    await me.refused("INVALID_FORMAT", "artifact download cities --format xml");
    assert.deepEqual(readdirSync(cwd), ["x.csv", "x.json"]);
    assert.match(readFileSync(join(cwd, "x.csv"), "utf8"), /city\r?\nOslo/);
    assert.deepEqual(JSON.parse(readFileSync(join(cwd, "x.json"), "utf8")), [{ city: "Oslo" }]);
  });

  it("prints the text of a document, or a page of it, or why there is none", async () => {
    saved("memo.pdf", pdf(["Quarterly figures"]));
    await me.ok("artifact upload memo.pdf --alias memo");
    assert.equal((await me.rip("artifact cat memo --text")).stdout, "Quarterly figures\n");
    const { data } = (await me.rip("artifact cat memo --text --offset 10 --max-chars 3")).envelope;
    assert.deepEqual([data.text, data.nextOffset, data.complete], ["fig", 13, false]);
    assert.match((await me.refused("UNREADABLE", "artifact cat hero --text")).stderr, /not UTF-8/);
  });

  it("does not print binary content on a terminal", { skip: !findProgram("script") }, async () => {
    const { stdout } = await me.run("script", ["-qec", "rip artifact cat memo", "/dev/null"]);
    assert.match(stdout, /UNREADABLE/);
    assert.doesNotMatch(stdout, /%PDF/);
  });

  it("downloads with the server stopped", async () => {
    await server.stop();
    const env = {
      RIPLOG_DATA_DIR: server.env.RIPLOG_DATA_DIR,
      RIPLOG_DATABASE_URL: server.env.RIPLOG_DATABASE_URL,
    };
    const { envelope } = await me
      .rip("artifact download memo --offline --output copy.pdf", { env })
      .finally(server.start);
    assert.deepEqual([envelope.offline, envelope.data.verified], [true, true]);
    assert.deepEqual(readFileSync(at("copy.pdf")), readFileSync(at("memo.pdf")));
  });
});
