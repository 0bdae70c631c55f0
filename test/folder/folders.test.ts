import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { before, describe, it } from "node:test";
import { ArtifactMoved } from "../../domain/artifact/events.ts";
import { FolderCreated } from "../../domain/folder/events.ts";
import { MemberJoined, TeamCreated } from "../../domain/team/events.ts";
import { useServer } from "../support/server.ts";

describe("folders", () => {
  const server = useServer();
  let owner;
  let other;
  before(async () => {
    owner = await server.account();
    other = await server.account();
  });
  const publish = (fields, by = owner) =>
    by.ok("artifact.publish", { type: "text", title: "Note", content: "one", ...fields });
  /** Stores events as they are, with no command's checks. */
  const given = (events) => {
    const heading = { occurred_at: new Date().toISOString(), run_id: randomUUID(), command: "given" };
    const decide = (batch) =>
      batch.apply({ ...heading, actor: "daemon", account_id: null }, events, {
        subjects: {},
        receipt: async () => {},
      });
    return server.engine.writes.writer.submit({ decide });
  };
  const ids = (artifacts) => artifacts.map(({ id }) => id);

  it("files, lists and renames on the wire form of the Tokenrip CLI", async () => {
    const { data: folder } = await owner.http("POST", "/v0/folders", { body: { slug: "drafts" } });
    const [filed, loose] = [await publish(), await publish()];
    await owner.http("PATCH", `/v0/artifacts/${filed.id}`, { body: { folderId: folder.id } });
    await owner.http("PATCH", "/v0/folders/drafts", { body: { slug: "final" } });
    const { data } = await owner.http("GET", "/v0/folders/final");
    assert.deepEqual(
      [data.id, ids(data.artifacts), data.artifacts[0].folder.slug],
      [folder.id, [filed.id], "final"],
    );
    assert.deepEqual(ids(await owner.ok("artifact.list", { folder: "final" })), [filed.id]);
    assert.deepEqual(ids(await owner.ok("artifact.list", { unfiled: true })), [loose.id]);
    const listed = await owner.ok("folder.list");
    assert.deepEqual(
      listed.map(({ slug, artifactCount }) => [slug, artifactCount]),
      [["final", 1]],
    );
    await owner.refused("FOLDER_NOT_FOUND", "artifact.list", { folder: "drafts" });
  });

  it("keeps slugs unique for each owner, and folders hidden from others", async () => {
    const made = await Promise.all([1, 2, 3].map(() => owner.call("folder.create", { slug: "mine" })));
    assert.deepEqual(made.map(({ error }) => error).sort(), ["FOLDER_EXISTS", "FOLDER_EXISTS", undefined]);
    const { id: artifact, folder } = await publish({ folder: "mine" });
    assert.equal((await other.ok("artifact.get", { artifact })).folder, null);
    const theirs = await publish({}, other);
    await other.refused("FOLDER_NOT_FOUND", "artifact.patch", { artifact: theirs.id, folderId: folder.id });
    await other.refused("FOLDER_NOT_FOUND", "folder.delete", { folder: folder.id });
    await other.ok("folder.create", { slug: "mine" });
    for (const slug of ["Upper", "a/b", randomUUID()])
      await owner.refused("INVALID_FIELD", "folder.create", { slug });
  });

  it("archives a deleted folder's artifacts, unless told to delete them", async () => {
    await owner.ok("folder.create", { slug: "old" });
    const { id: artifact } = await publish({ folder: "old" });
    const first = await owner.ok("folder.delete", { folder: "old" }, { key: "once" });
    const { state, folder } = await owner.ok("artifact.get", { artifact });
    assert.deepEqual([first.contents, state, folder], ["archived", "archived", null]);
    assert.deepEqual(await owner.ok("folder.delete", { folder: "old" }, { key: "once" }), first);

    await owner.ok("folder.create", { slug: "old" });
    await owner.ok("artifact.patch", { artifact, folderId: "old" });
    assert.equal((await owner.http("DELETE", "/v0/folders/old?mode=delete")).data.contents, "deleted");
    await owner.refused("NOT_FOUND", "artifact.get", { artifact });
  });

  it("empties a large folder in bounded commits of one run", async () => {
    const filer = await server.account();
    await filer.ok("folder.create", { slug: "large" });
    await Promise.all(Array.from({ length: 130 }, () => publish({ folder: "large" }, filer)));
    const { run_id: run } = await filer.call("folder.delete", { folder: "large", mode: "delete" });
    const { attempts } = await filer.ok("audit", { run });
    assert.deepEqual(
      attempts.map(({ events }) => events.length),
      [31, 100],
    );
    assert.equal((await filer.ok("artifact.stats")).artifactCount, 0);
  });

  it("refuses to change an agent's folder, or what is in it", async () => {
    const folderId = randomUUID();
    const { id: artifact } = await publish();
    const { id: inside } = await publish();
    await given([
      FolderCreated.of({ folderId, accountId: owner.id, teamId: null, slug: "kept", kind: "agent" }),
      ArtifactMoved.of({ artifactId: inside, folderId }),
    ]);
    await owner.refused("FOLDER_LOCKED", "folder.rename", { folder: "kept", slug: "free" });
    await owner.refused("FOLDER_LOCKED", "folder.delete", { folder: "kept" });
    await owner.refused("FOLDER_LOCKED", "artifact.patch", { artifact, folderId });
    await owner.refused("FOLDER_LOCKED", "artifact.patch", { artifact: inside, folderId: null });
    await owner.refused("FOLDER_LOCKED", "artifact.fork", { artifact, folder: "kept" });
  });

  it("shares what is filed in a team's folder, and leaves teammates' artifacts when it is deleted", async () => {
    const team = randomUUID();
    await given([
      TeamCreated.of({ teamId: team, slug: "acme", ownerId: owner.id, name: "Acme", description: null }),
      ...[owner, other].map(({ id }) => MemberJoined.of({ teamId: team, memberId: id })),
    ]);
    const { data: folder } = await owner.http("POST", "/v0/teams/acme/folders", { body: { slug: "plans" } });
    const [mine, theirs] = [await publish({ visibility: "private" }), await publish({}, other)];
    await owner.ok("artifact.patch", { artifact: mine.id, folderId: folder.id });
    await other.ok("artifact.bulk", { action: "move", publicIds: [theirs.id], folderId: folder.id });
    const name = { team: "acme", folder: "plans" };
    const { artifacts, teamSlug } = await other.ok("folder.show", name);
    assert.deepEqual([ids(artifacts), teamSlug], [[theirs.id, mine.id], "acme"]);
    await other.ok("artifact.patch", { artifact: mine.id, title: "Ours" });
    for (const change of [{ visibility: "public" }, { alias: "ours" }, { folderId: null }])
      await other.refused("FORBIDDEN", "artifact.patch", { artifact: mine.id, ...change });
    await (await server.account()).refused("TEAM_NOT_FOUND", "folder.show", name);

    await other.refused("FORBIDDEN", "folder.delete", name);
    await owner.ok("folder.delete", { ...name, mode: "delete" });
    await owner.refused("NOT_FOUND", "artifact.get", { artifact: mine.id });
    const { state, folder: filedIn } = await other.ok("artifact.get", { artifact: theirs.id });
    assert.deepEqual([state, filedIn], ["published", null]);
  });
});
