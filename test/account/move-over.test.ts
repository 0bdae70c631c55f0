import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, it } from "node:test";
import { accountIdOf } from "../../domain/account/id.ts";
import { caller, newKeypair } from "../support/api.ts";
import { user } from "../support/rip.ts";
import { ROOT } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { lacks } from "../support/terminal.ts";

const PICTURE = Buffer.from([0x89, 0x50, 0, 0xff]);
const TITLE = "--help `$HOME`";

/** All that the other server answers: the routes that the Tokenrip CLI reads, with none of Riplog's additions. */
const ANSWERS = {
  "status?limit=1000&include_archived=true": ["lost", "note", "picture", "leads"].map((id) => ({ id })),
  stats: { artifactCount: 4 },
  note: { type: "markdown", title: TITLE, alias: "note", description: "Kept", metadata: { schema: 2 } },
  "note/versions": [
    { id: "n2", version: 2, description: "Longer\nnow" },
    { id: "n1", version: 1 },
  ],
  "note/versions/n1/content": Buffer.from("one\n"),
  "note/versions/n2/content": Buffer.from("one two\n"),
  picture: { type: "file", title: "Picture", alias: "picture", visibility: "public", state: "archived" },
  "picture/versions": [{ id: "p1", version: 1, mimeType: "image/png" }],
  "picture/versions/p1/content": PICTURE,
  leads: {
    type: "table",
    title: "Leads",
    alias: "leads",
    metadata: { schema: [{ name: "zip", type: "text", unique: true, position: 0 }] },
  },
  "leads/rows?limit=200": { rows: [{ data: { zip: "00501" } }], nextCursor: "r1" },
  "leads/rows?limit=200&after=r1": { rows: [{ data: { zip: "=1+1" } }], nextCursor: null },
};

async function otherServer(t) {
  const requests = new Set();
  const listener = createServer(({ method, url, headers }, response) => {
    requests.add(`${method} ${headers.authorization}`);
    const asked = new URL(url, "http://other");
    const sorted = (query) => `${new URLSearchParams([...new URLSearchParams(query)].sort())}`;
    const [, data] =
      Object.entries(ANSWERS).find(([route]) => {
        const [path, query] = route.split("?");
        return asked.pathname === `/v0/artifacts/${path}` && sorted(query) === sorted(asked.search);
      }) ?? [];
    const envelope = data ? { ok: true, data } : { ok: false, error: "NOT_FOUND", message: "It is gone." };
    response.writeHead(data ? 200 : 404).end(Buffer.isBuffer(data) ? data : JSON.stringify(envelope));
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  t.after(() => listener.close());
  return { origin: `http://127.0.0.1:${listener.address().port}`, requests };
}

describe("moving over from another server", () => {
  const server = useServer();

  it("copies versions, bytes and rows once, goes on past a failure, and only reads the other server", {
    skip: lacks("jq"),
  }, async (t) => {
    const { origin, requests } = await otherServer(t);
    const person = user(server);
    const keypair = newKeypair();
    const accountId = accountIdOf(keypair.publicKey);
    mkdirSync(person.configDir);
    writeFileSync(
      join(person.configDir, "identities.json"),
      JSON.stringify({ [accountId]: { accountId, ...keypair, apiKey: "tr_there", origin } }),
    );
    const { apiKey } = await person.ok("auth register");
    const here = caller(() => server.url, apiKey);
    const move = () =>
      person.run("bash", [join(ROOT, "examples/move-over.sh"), origin], {
        env: { TOKENRIP_API_KEY: apiKey },
      });

    const { code, stdout, stderr } = await move();
    assert.match(stderr, /It is gone.*\nlost was not copied whole\.\nCopied 3 of 4 artifacts\.\n$/);
    assert.equal(code, 1);
    const [note, picture, leads] = await Promise.all(
      ["note", "picture", "leads"].map((artifact) => here.ok("artifact.get", { artifact })),
    );
    assert.equal(stdout, `note ${note.id}\npicture ${picture.id}\nleads ${leads.id}\n`);
    assert.deepEqual(
      [note.title, note.description, note.metadata, note.visibility],
      [TITLE, "Kept", { schema: 2 }, "private"],
    );
    const versions = await here.ok("artifact.versions", { artifact: "note" });
    const texts = versions.map(({ id }) => here.ok("artifact.cat", { artifact: "note", version: id }));
    assert.deepEqual(
      [await Promise.all(texts), versions[0].description],
      [["one two\n", "one\n"], "Longer now"],
    );
    assert.deepEqual((await here.call("artifact.cat", { artifact: "picture" })).bytes, PICTURE);
    assert.deepEqual(
      [picture.mimeType, picture.visibility, picture.state],
      ["image/png", "public", "archived"],
    );
    assert.deepEqual(leads.metadata, ANSWERS.leads.metadata);
    const rows = await here.ok("table.export", { artifact: "leads", format: "json" });
    assert.deepEqual(JSON.parse(rows), [{ zip: "00501" }, { zip: "=1+1" }]);

    const { position } = server;
    assert.equal((await move()).stdout, stdout);
    assert.equal(server.position, position);
    assert.deepEqual([...requests], ["GET Bearer tr_there"]);
  });
});
