import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mountWithSlot } from "../connection/upstream.ts";
import { caller } from "../support/api.ts";

export async function upload(owner, bytes, title = "File") {
  const body = new FormData();
  body.append("file", new Blob([bytes]), title);
  const answer = await owner.http("POST", "/v0/artifacts", { body });
  assert.ok(answer.ok, answer.message);
  return answer.data.id;
}

export const download = async (owner, id, headers?) =>
  (await owner.http("GET", `/v0/artifacts/${id}/content`, { headers })).bytes;

/** Text that is long enough to be a blob. */
export const long = (word) => `${word} `.repeat(300_000 / word.length);

/** Fills a store with content, blobs, a secret and an erasure. Answers a check that another server has it all. */
export async function fill(server, upstream) {
  const owner = await server.account();
  const bytes = randomBytes(1_500_000);
  const file = await upload(owner, bytes);
  const note = { type: "text", title: "Note", content: "walrus" };
  const published = await owner.ok("artifact.publish", note, { key: "once" });
  const doomed = await owner.ok("artifact.publish", {
    type: "text",
    title: "erasedword",
    content: long("erasedword"),
  });
  await owner.ok("artifact.delete", { artifact: doomed.id });
  const connection = { name: "api", baseUrl: upstream.url, authType: "bearer", secret: "sk-kept-secret" };
  await owner.ok("connection.create", connection);
  const mount = await mountWithSlot(owner, "caller", { connectionBindings: { api: "api" } });

  async function assertServedBy(other) {
    const there = caller(() => other.url, owner.apiKey);
    assert.ok((await download(there, file)).equals(bytes));
    assert.equal((await there.ok("search", { q: "walrus" })).results.length, 1);
    assert.equal((await there.ok("artifact.publish", note, { key: "once" })).id, published.id);
    await there.ok("connection.call", { mount, connection: "api", method: "GET", path: "/" });
    assert.equal(upstream.seen.pop().headers.authorization, "Bearer sk-kept-secret");
  }
  return { owner, assertServedBy };
}
